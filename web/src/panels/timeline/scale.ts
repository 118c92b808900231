/** The timeline's scale: what it shows, its ticks, and snapping. */
import { create } from "zustand";
import { hierarchyOf } from "../../model/emitters/hierarchy";
import { lastTimeOf, numberOr, tidy, timingOf } from "../../model/emitters/timing";
import { asList, asObject, type JsonObject } from "../../model/json";

/** Pixels: the column of names, and the room on each side of the lanes for a marker at their end. */
export const NAME_WIDTH = 144;
export const MARGIN = 12;
export const ROW_HEIGHT = 22;

const LABEL_SPACING = 64;
const SNAP_DISTANCE = 5;
/** An effect that never ends is shown for at least this many seconds. */
const ENDLESS_SPAN = 3;

export interface Scale {
  pixelsPerSecond: number;
  /** At the right end of the lanes. */
  seconds: number;
  /** Seconds between the ruler's labels, and between its ticks. */
  major: number;
  minor: number;
}

export const useSnapping = create<{ snaps: boolean }>(() => ({ snaps: true }));

/** The least of `steps` times a power of ten that is at least `value`. */
function roundUp(value: number, steps: number[]): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * (steps.find((step) => step * power >= value) ?? 10);
}

export function scaleOf(pixelsPerSecond: number, seconds: number): Scale {
  const major = roundUp(Math.max(LABEL_SPACING / pixelsPerSecond, 0.01), [1, 2, 5]);
  const ticks = major.toExponential().startsWith("2") ? 4 : major.toExponential().startsWith("5") ? 5 : 10;
  return { pixelsPerSecond, seconds, major, minor: Number((major / ticks).toPrecision(1)) };
}

/** Pixels from a lane's left edge. Times outside the lanes are at their ends. */
export const xOf = ({ pixelsPerSecond, seconds }: Scale, time: number) =>
  MARGIN + pixelsPerSecond * Math.min(Math.max(time, 0), seconds);

export const spanStyle = (scale: Scale, from: number, to: number) => ({
  left: xOf(scale, from),
  width: Math.max(0, xOf(scale, to) - xOf(scale, from)),
});

const cueTimes = (effect: JsonObject) => asList(effect.cues).map((cue) => numberOr(asObject(cue).time, 0));

/** The seconds that hold all that can be dragged, with two runs of a loop. */
export function extentOf(effect: JsonObject): number {
  const times = [...hierarchyOf(effect).emitters.keys()].flatMap((index) => {
    const { clips, longestLife, lastDeath } = timingOf(effect, index);
    const life = longestLife < Infinity ? longestLife : 0;
    return clips.map(({ start, end, loops, bursts }) => {
      const last = Math.max(end === Infinity ? start : end, ...bursts.map(lastTimeOf));
      if (lastDeath < Infinity) return Math.max(last, lastDeath);
      return Math.max(last + life, loops ? 2 * end - start : ENDLESS_SPAN + Math.max(0, start));
    });
  });
  return Math.max(0.2, ...times, ...cueTimes(effect));
}

/** The seconds to show for an extent. `shown` is kept while it suits, so that a small edit leaves the scale alone. */
export function fittedSpan(extent: number, shown = 0): number {
  const wanted = roundUp(1.1 * extent, [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8]);
  return extent <= shown && wanted > shown / 3 ? shown : wanted;
}

/** The moments at which these emitters start, burst and end, and those of the cues. */
export function momentsOf(effect: JsonObject, emitters: number[], withCues: boolean): number[] {
  const moments = emitters.flatMap((index) => {
    const { clips, lastDeath } = timingOf(effect, index);
    return [
      lastDeath,
      ...clips.flatMap(({ start, end, bursts }) => [start, end, ...bursts.map(({ time }) => time)]),
    ];
  });
  return [...moments, ...(withCues ? cueTimes(effect) : [])];
}

/** The nearest of `moments` if one is close on the screen, or else the nearest tick. */
export function snap({ pixelsPerSecond, minor }: Scale, time: number, moments: number[]) {
  const distance = (moment: number) => Math.abs(moment - time) * pixelsPerSecond;
  const nearest = moments.reduce((best, each) => (distance(each) < distance(best) ? each : best), Infinity);
  const isAtMoment = distance(nearest) <= SNAP_DISTANCE;
  return { time: tidy(isAtMoment ? nearest : Math.round(time / minor) * minor), isAtMoment };
}

export const secondsText = (seconds: number) =>
  seconds === Infinity ? "for ever" : `${Number(seconds.toFixed(3))} s`;
