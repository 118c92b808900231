/** The ruler, which scrubs, and the lines that cross every track. */
import type { PointerEvent } from "react";
import { lengthOf, usePlayback } from "../../view/player";
import { clamp } from "../../view/vector";
import { useDrag } from "./Grip";
import { MARGIN, NAME_WIDTH, snap, useSnapping, xOf, type Scale } from "./scale";

/** Apart from the rest, since it changes in every frame. Past the last second shown, it waits at the edge. */
function Playhead({ scale, className }: { scale: Scale; className: string }) {
  const time = usePlayback((playback) => Math.min(playback.time, scale.seconds));
  return (
    <div
      className={className}
      data-beyond={time === scale.seconds || undefined}
      style={{ transform: `translateX(${xOf(scale, time)}px)` }}
    />
  );
}

export function Ruler({ scale }: { scale: Scale }) {
  const { pixelsPerSecond, seconds, major, minor } = scale;
  const scrub = (event: PointerEvent) => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const free = (event.clientX - event.currentTarget.getBoundingClientRect().left - MARGIN) / pixelsPerSecond;
    const time = event.shiftKey && useSnapping.getState().snaps ? snap(scale, free, []).time : free;
    usePlayback.setState((playback) => ({ time: clamp(time, 0, lengthOf(playback)), paused: true }));
  };
  const labels = Array.from({ length: Math.ceil(seconds / major - 0.4) }, (_, at) =>
    Number((at * major).toFixed(3)),
  );
  return (
    <div
      className="lane ruler"
      aria-hidden
      style={{ backgroundSize: `${minor * pixelsPerSecond}px 4px` }}
      onPointerDown={(event) => {
        if (event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
        scrub(event);
      }}
      onPointerMove={scrub}
    >
      {labels.map((time) => (
        <span key={time} style={{ left: xOf(scale, time) }}>
          {time || "0 s"}
        </span>
      ))}
      <Playhead scale={scale} className="playhead-cap" />
    </div>
  );
}

/** The playhead's line, the guide of a drag that has snapped, and a shade over what does not play. */
export function Overlay({ scale }: { scale: Scale }) {
  const guide = useDrag(({ drag }) => drag?.guide);
  const length = usePlayback(lengthOf);
  return (
    <div className="overlay" style={{ left: NAME_WIDTH }}>
      {length < scale.seconds && <div className="unplayed" style={{ left: xOf(scale, length) }} />}
      {guide !== undefined && <div className="guide" style={{ left: xOf(scale, guide) }} />}
      <Playhead scale={scale} className="playhead" />
    </div>
  );
}
