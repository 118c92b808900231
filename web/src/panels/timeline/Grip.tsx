/** A part of the timeline that stands for a time, and changes it when it is dragged or its arrow keys are pressed. */
import type {
  CSSProperties,
  KeyboardEvent,
  MouseEvent,
  PointerEvent as ReactPointerEvent,
  ReactNode,
} from "react";
import { flushSync } from "react-dom";
import { create } from "zustand";
import { beginDragStep } from "../../model/dragStep";
import { tidy } from "../../model/emitters/timing";
import type { JsonObject } from "../../model/json";
import { notifyError } from "../../model/notices";
import type { ObjectSchema } from "../../model/schema";
import { changeValue, useEditor } from "../../model/store";
import { usePlayback } from "../../view/player";
import { secondsText, snap, useSnapping, type Scale } from "./scale";

/** Pixels that the pointer moves before a click becomes a drag. */
const DRAG_THRESHOLD = 3;
/** Nearer than this many pixels to the right end, a grip has its reading on the left. */
const READING_WIDTH = 120;

/** `guide` is the moment that the drag has snapped to. */
export const useDrag = create<{ drag?: { guide?: number } }>(() => ({}));

/** What the grips of one track share. */
export interface TrackContext {
  scale: Scale;
  isSelected: boolean;
  select: () => void;
  /** Other things' moments, to snap to. */
  moments: () => number[];
}

interface Props {
  track: TrackContext;
  label: string;
  className: string;
  style: CSSProperties;
  time: number;
  /** What the drag changes, such as "Delay 0.2 s". */
  reading: string;
  /** Without this, the time is fixed. */
  edit?: (shape: ObjectSchema, effect: JsonObject, time: number) => JsonObject;
  remove?: () => void;
  onContextMenu?: (event: MouseEvent) => void;
  children?: ReactNode;
}

/** Makes an edit one step of undo, or says why it cannot be made. The focus stays in the track. */
export function applyEdit(edit: (shape: ObjectSchema, effect: JsonObject) => JsonObject): void {
  const { shape, value } = useEditor.getState();
  try {
    const edited = edit(shape, value);
    flushSync(() => changeValue(edited));
    if (document.activeElement === document.body) focusSelectedTrack();
  } catch (refusal) {
    notifyError(refusal);
  }
}

export const focusSelectedTrack = () =>
  document.querySelector<HTMLElement>(".track[data-selected] .grip")?.focus();

/** Escape cancels it. */
function startDrag(down: ReactPointerEvent<HTMLElement>, { track, time, edit }: Props): void {
  if (down.button !== 0 || !edit) return;
  const write = beginDragStep();
  down.currentTarget.setPointerCapture(down.pointerId);
  const playback = usePlayback.getState();
  const moments = [...track.moments(), ...(playback.paused ? [playback.time] : [])];
  const scroller = down.currentTarget.closest(".tracks");
  const scrolled = () => scroller?.scrollLeft ?? 0;
  const from = down.clientX + scrolled();

  const move = (event: PointerEvent) => {
    const pixels = event.clientX + scrolled() - from;
    if (!useDrag.getState().drag && Math.abs(pixels) < DRAG_THRESHOLD) return;
    const free = Number((time + pixels / track.scale.pixelsPerSecond).toFixed(3));
    const inverts = event.ctrlKey || event.metaKey || event.altKey;
    const snapped = useSnapping.getState().snaps === inverts ? undefined : snap(track.scale, free, moments);
    useDrag.setState({ drag: { guide: snapped?.isAtMoment ? snapped.time : undefined } });
    if (!write((shape, effect) => edit(shape, effect, snapped?.time ?? free))) finish();
  };
  const listening = new AbortController();
  const finish = () => {
    listening.abort();
    useDrag.setState({ drag: undefined });
  };
  const cancel = () => {
    write((_, effect) => effect);
    finish();
  };
  const options = { signal: listening.signal, capture: true };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", cancel, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), options);
}

function press(event: KeyboardEvent, { track, label, time, edit, remove }: Props): void {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const removes = event.key === "Delete" || event.key === "Backspace";
  if ((!direction && !removes) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (removes) remove?.();
  const { shape, value } = useEditor.getState();
  const ticks = event.shiftKey ? 10 : event.altKey ? 0.1 : 1;
  if (direction && edit)
    changeValue(edit(shape, value, tidy(time + direction * ticks * track.scale.minor)), label);
}

export function Grip(props: Props) {
  const { track, label, className, style, time, reading, edit, onContextMenu, children } = props;
  return (
    <div
      className={`grip ${className}`}
      style={style}
      role="slider"
      tabIndex={track.isSelected ? 0 : -1}
      aria-label={label}
      aria-valuenow={tidy(time)}
      aria-valuemin={0}
      aria-valuemax={track.scale.seconds}
      aria-valuetext={`${reading}, at ${secondsText(time)}`}
      aria-readonly={!edit}
      data-reading={reading}
      data-near-end={(track.scale.seconds - time) * track.scale.pixelsPerSecond < READING_WIDTH || undefined}
      onFocus={track.select}
      onPointerDown={(event) => startDrag(event, props)}
      onKeyDown={(event) => press(event, props)}
      onContextMenu={onContextMenu}
    >
      {children}
    </div>
  );
}
