/** Fits the timeline to the effect, until the user zooms. */
import { useEffect, useState } from "react";
import { flushSync } from "react-dom";
import type { JsonObject } from "../../model/json";
import { lengthOf, usePlayback } from "../../view/player";
import { clamp } from "../../view/vector";
import { useDrag } from "./Grip";
import { extentOf, fittedSpan, MARGIN, NAME_WIDTH, scaleOf } from "./scale";

const MAX_ZOOM = 100;
/** Seconds across the lanes. */
const LEAST_SPAN = 0.05;

function useWidth(element: HTMLElement | null): number {
  const [width, setWidth] = useState(0);
  useEffect(() => {
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

export function useZoom(scroller: HTMLElement | null, effect: JsonObject) {
  const width = Math.max(useWidth(scroller) - NAME_WIDTH - 2 * MARGIN, 1);
  const extent = extentOf(effect);
  const [fitted, setFitted] = useState(fittedSpan(extent));
  // The scale holds still during a drag.
  const isDragging = useDrag(({ drag }) => drag !== undefined);
  if (!isDragging && fittedSpan(extent, fitted) !== fitted) setFitted(fittedSpan(extent));
  const [chosen, setChosen] = useState<number>();
  const span = chosen ?? fitted;
  const scale = scaleOf(width / span, Math.max(span, fitted));

  /** The moment at `x`, in pixels from the lanes' left edge, stays there. By default that is the playhead. */
  const zoom = (factor: number, x?: number) => {
    const scrolled = scroller?.scrollLeft ?? 0;
    const playback = usePlayback.getState();
    const playhead = playback.time * scale.pixelsPerSecond - scrolled;
    const fixed = x ?? (playback.paused && playhead >= 0 && playhead <= width ? playhead : 0);
    const to = clamp(
      span / factor,
      Math.max(fitted / MAX_ZOOM, LEAST_SPAN),
      Math.max(4 * fitted, lengthOf(playback)),
    );
    flushSync(() => setChosen(to));
    scroller?.scrollTo({ left: ((scrolled + fixed) * span) / to - fixed });
  };
  const fit = () => {
    setChosen(undefined);
    setFitted(fittedSpan(extent));
  };

  // React's own wheel listener is passive, so it could not keep the browser from zooming the page.
  useEffect(() => {
    const onWheel = (event: WheelEvent) => {
      if (!scroller || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      const x = event.clientX - scroller.getBoundingClientRect().left - NAME_WIDTH - MARGIN;
      zoom(Math.exp(-clamp(event.deltaY, -30, 30) / 100), Math.max(x, 0));
    };
    scroller?.addEventListener("wheel", onWheel, { passive: false });
    return () => scroller?.removeEventListener("wheel", onWheel);
  });
  return { scale, zoom, fit };
}
