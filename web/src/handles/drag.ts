/** Follows one press of the pointer, on a handle or on an outline. */
import { usePlayback } from "../view/player";
import { beginDrag } from "./editing";
import type { Handle } from "./gizmo";
import { pixelsBetween, type Pixel } from "./projection";
import { useHandles } from "./state";

/** A press that moves less than this is a click. */
const CLICK_PIXELS = 3;

const pixelOf = ({ clientX, clientY }: PointerEvent): Pixel => [clientX, clientY];

/** The press goes on to the view, which orbits if it turns into a drag. */
export function onClickWithoutDrag(press: PointerEvent, click: () => void): void {
  if (press.button !== 0) return;
  const release = (event: PointerEvent) => {
    if (pixelsBetween(pixelOf(press), pixelOf(event)) < CLICK_PIXELS) click();
  };
  addEventListener("pointerup", release, { once: true });
}

/** Pauses if the part's space moves, since a handle that moves cannot follow the pointer. Returns a function
 * that plays again. */
function holdStill(hasMoved: () => boolean): () => void {
  let paused = false;
  const unsubscribe = useHandles.subscribe(() => {
    if (usePlayback.getState().paused || !hasMoved()) return;
    paused = true;
    usePlayback.setState({ paused });
  });
  return () => {
    unsubscribe();
    if (paused) usePlayback.setState({ paused: false });
  };
}

interface Drag {
  handle: Handle;
  press: PointerEvent;
  /** The element that the handle's pixels are relative to. It outlasts the handle's own. */
  view: Element;
  hasMoved: () => boolean;
  /** Gets the value as it changes, and nothing at the end. */
  report: (text?: string) => void;
}

export function dragHandle({ handle, press, view, hasMoved, report }: Drag): void {
  const { left, top } = view.getBoundingClientRect();
  const inView = ({ clientX, clientY }: PointerEvent): Pixel => [clientX - left, clientY - top];
  const from = inView(press);
  let to: Pixel | undefined;
  const [write, resume, listening] = [beginDrag(), holdStill(hasMoved), new AbortController()];

  const finish = () => {
    listening.abort();
    resume();
    report();
  };
  const cancel = () => {
    write([]);
    finish();
  };
  const update = ({ ctrlKey, metaKey }: PointerEvent | KeyboardEvent) => {
    const change = to && handle.drag(from, to, ctrlKey || metaKey);
    if (!change) return;
    if (write(change.edits)) report(change.text);
    else finish();
  };
  const move = (event: PointerEvent) => {
    if (event.pointerId !== press.pointerId) return;
    if (to || pixelsBetween(from, inView(event)) >= CLICK_PIXELS) to = inView(event);
    update(event);
  };
  const key = (event: KeyboardEvent) => {
    if (event.key === "Escape") cancel();
    else if (event.key === "Control" || event.key === "Meta") update(event);
  };

  const options = { signal: listening.signal, capture: true };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", cancel, options);
  addEventListener("keydown", key, options);
  addEventListener("keyup", key, options);
  view.setPointerCapture(press.pointerId);
  report("");
}
