/** Robert Penner's easing functions, as `src/kernel` has them, and the keys that give a curve their shapes. A curve
 * is straight between its keys, so an easing is a run of keys. */
import { sameJson, type Json } from "../model/json";
import type { Key } from "./keyframes";

/** How far a run of keys may stray from its easing, as a share of the change in value. */
const TOLERANCE = 0.012;
const SAMPLES = 100;

const exponential = (t: number) => (t > 0 ? 2 ** (10 * t - 10) : 0);

function bounce(t: number): number {
  const x = 2.75 * (1 - t);
  const [centre, height] = x < 1 ? [0, 1] : x < 2 ? [1.5, 1 / 4] : x < 2.5 ? [2.25, 1 / 16] : [2.625, 1 / 64];
  return height - (x - centre) ** 2;
}

/** Each family's `in` form. Those that overshoot have other constants as half of an `in_out`. */
const FAMILIES: Record<string, (t: number, isHalf: boolean) => number> = {
  sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
  quad: (t) => t ** 2,
  cubic: (t) => t ** 3,
  quart: (t) => t ** 4,
  quint: (t) => t ** 5,
  expo: exponential,
  circ: (t) => 1 - Math.sqrt(1 - t * t),
  back: (t, isHalf) => t * t * ((t - 1) * 1.70158 * (isHalf ? 1.525 : 1) + t),
  elastic: (t, isHalf) => exponential(t) * Math.cos((2 * Math.PI * (1 - t)) / (isHalf ? 0.45 : 0.3)),
  bounce,
};

type Easing = (t: number) => number;

export const EASINGS: ReadonlyMap<string, Easing> = new Map<string, Easing>([
  ["linear", (t) => t],
  ...Object.entries(FAMILIES).flatMap(([family, easeIn]): [string, Easing][] => [
    [`in_${family}`, (t) => easeIn(t, false)],
    [`out_${family}`, (t) => 1 - easeIn(1 - t, false)],
    [`in_out_${family}`, (t) => (t < 0.5 ? easeIn(2 * t, true) / 2 : 1 - easeIn(2 - 2 * t, true) / 2)],
  ]),
]);

export const overshoots = (name: string) => /back|elastic/.test(name);

/** The samples between two that a polyline needs (Douglas and Peucker, with the distance measured in value). */
function cornersBetween(ease: Easing, from: number, to: number): number[] {
  const at = (sample: number) => ease(sample / SAMPLES);
  let [farthest, greatest] = [from, TOLERANCE];
  for (let sample = from + 1; sample < to; sample++) {
    const distance = Math.abs(at(from) + ((at(to) - at(from)) * (sample - from)) / (to - from) - at(sample));
    if (distance > greatest + 1e-9) [farthest, greatest] = [sample, distance];
  }
  if (farthest === from) return [];
  return [...cornersBetween(ease, from, farthest), farthest, ...cornersBetween(ease, farthest, to)];
}

/** For each easing, the inner corners of its polyline. */
const CORNERS = new Map(
  [...EASINGS].map(([name, ease]) => [
    name,
    cornersBetween(ease, 0, SAMPLES).map((sample): Key<number> => [sample / SAMPLES, ease(sample / SAMPLES)]),
  ]),
);

export type Mix<Value> = (from: Value, to: Value, share: number) => Value;

/** The keys from `first` to `last`, which make up one easing. */
export interface EasedRun {
  name: string;
  first: number;
  last: number;
}

/** The curve with the run in the shape of another easing. */
export function withEasing<Value>(
  keys: Key<Value>[],
  { first, last }: EasedRun,
  name: string,
  mix: Mix<Value>,
) {
  const [[start, from], [end, to]] = [keys[first], keys[last]] as [Key<Value>, Key<Value>];
  const inner = (CORNERS.get(name) ?? []).map(([t, share]): Key<Value> => [
    Number((start + t * (end - start)).toFixed(4)),
    mix(from, to, share),
  ]);
  return keys.toSpliced(first + 1, last - first - 1, ...inner);
}

/** The run that leads on from a key, or that ends at the last key. It is recognised from the keys alone, so another
 * easing can replace it even after the file has been saved. */
export function runAt<Value extends Json>(keys: Key<Value>[], index: number, mix: Mix<Value>): EasedRun {
  const segment = Math.min(index, keys.length - 2);
  for (const [name, { length }] of CORNERS)
    for (let first = Math.max(0, segment - length); length > 0 && first <= segment; first++) {
      const run = { name, first, last: first + length + 1 };
      if (run.last < keys.length && sameJson(withEasing(keys, run, name, mix), keys)) return run;
    }
  return { name: "linear", first: segment, last: segment + 1 };
}
