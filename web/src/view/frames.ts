/** Animation frames on demand, so that a view in which nothing changes costs nothing. */

/** After a longer stall, in seconds, playback slows rather than jumps. */
const LONGEST_FRAME = 0.25;

/** Returns a function that asks for one call of `frame`, in the next animation frame. `frame` is given the clock in
 * milliseconds and the seconds that have passed, and returns whether it needs another call. */
export function framesOnDemand(frame: (now: number, seconds: number) => boolean): () => void {
  let requested = false;
  /** Of the previous frame, unless there has been a rest since. */
  let before: number | undefined;
  const run = (now: number) => {
    requested = false;
    const seconds = Math.min((now - (before ?? now)) / 1000, LONGEST_FRAME);
    const goesOn = frame(now, seconds);
    before = goesOn ? now : undefined;
    if (goesOn) request();
  };
  const request = () => {
    if (!requested) requestAnimationFrame(run);
    requested = true;
  };
  return request;
}

/** Reports each change of the element's size in the screen's pixels, as on a move to another screen. */
export function watchSize(element: Element, changed: () => void): void {
  new ResizeObserver(changed).observe(element);
  const watchRatio = () => {
    changed();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
  };
  watchRatio();
}
