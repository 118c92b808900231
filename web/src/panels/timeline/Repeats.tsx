import { spanStyle, type Scale } from "./scale";

/** Closer than this many pixels, the marks would run together. */
const LEAST_SPACING = 4;

/** A small mark at each `interval` after `time`, until `until`. They are one element's background. */
export function Repeats({
  scale,
  time,
  interval,
  until,
}: {
  scale: Scale;
  time: number;
  interval: number;
  until: number;
}) {
  const spacing = interval * scale.pixelsPerSecond;
  const first = time + interval * Math.max(1, Math.ceil(-time / interval));
  if (!(first <= Math.min(until + 1e-6, scale.seconds))) return null;
  const { left, width } = spanStyle(scale, first, until);
  return (
    <div
      className="repeats"
      style={{ left: left - 2, width: width + 4, backgroundSize: `${Math.max(spacing, LEAST_SPACING)}px 100%` }}
    />
  );
}
