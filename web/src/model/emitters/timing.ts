/** When each emitter emits, worked out from its keys. Times are seconds from the effect's start, and Infinity is
 * "for ever". Collisions, bounds and chance may end things sooner. */
import { asList, asObject, valueAt, type Json, type JsonObject, type Path } from "../json";
import { hierarchyOf, subEmittersOf } from "./hierarchy";

export interface Burst {
  time: number;
  count: number;
  /** Those that really happen. */
  repeats: number;
  interval: number;
  /** It comes after the emitter's duration, or after the parent's death, so it never happens. */
  isLate: boolean;
}

/** One source of an emitter's particles: its own rate and bursts, or a sub-emitter of its parent. */
export interface Clip {
  /** Of the emitter or the sub-emitter. */
  path: Path;
  on: "own" | "birth" | "along" | "collision" | "death";
  parent?: number;
  /** Where it would start with no `delay`. */
  origin: number;
  /** Its first run: one loop, or what the parent's first particle triggers. */
  start: number;
  end: number;
  /** It emits all the time from `start` to `end`. */
  isContinuous: boolean;
  bursts: Burst[];
  /** It runs again each time that it ends. */
  loops: boolean;
  /** The latest that `end` can be, since the parent's particle dies then. */
  latest: number;
  /** Over all its runs. Infinity and -Infinity if it emits nothing. */
  firstBirth: number;
  lastBirth: number;
  /** A rough count of its particles that are alive at once. */
  population: number;
}

export interface Timing {
  clips: Clip[];
  firstBirth: number;
  lastBirth: number;
  shortestLife: number;
  longestLife: number;
  lastDeath: number;
  population: number;
}

/** Stands for an endless life, in the estimates of population. */
const LONG_LIFE = 10;

export const numberOr = (value: Json | undefined, otherwise: number) =>
  typeof value === "number" ? value : otherwise;

/** Without the noise of binary rounding. */
export const tidy = (value: number) => Number(value.toFixed(4));

/** How many of the moments 0, `interval`, twice that and so on come before `seconds`. */
const momentsBefore = (seconds: number, interval: number) => Math.max(0, Math.ceil(seconds / interval - 1e-6));

export const isSweep = (emitter: Json | undefined) => valueAt(emitter, ["look", "facing"]) === "sweep";
export const lastTimeOf = ({ time, repeats, interval }: Burst) => time + repeats * interval;
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

function ownClip(emitter: JsonObject, index: number, life: number): Clip {
  const origin = 0 - numberOr(emitter.prewarm, 0);
  const start = origin + numberOr(emitter.delay, 0);
  const duration = numberOr(emitter.duration, Infinity);
  const rate = numberOr(emitter.rate, 0);
  const isContinuous = rate > 0 || numberOr(emitter.rate_over_distance, 0) > 0 || isSweep(emitter);
  const bursts = asList(emitter.bursts).map((each): Burst => {
    const [time = 0, count = 0, repeats = 0, interval = 0] = ["time", "count", "repeats", "interval"].map(
      (key) => numberOr(asObject(each)[key], 0),
    );
    const room = interval > 0 ? Math.max(0, momentsBefore(duration - time, interval) - 1) : 0;
    return { time: start + time, count, repeats: Math.min(repeats, room), interval, isLate: time >= duration };
  });
  const happening = bursts.filter(({ isLate }) => !isLate);
  const lastBurst = Math.max(...happening.map(lastTimeOf));
  const end = isContinuous || duration < Infinity ? start + duration : Math.max(start, lastBurst);
  const firstBirth = isContinuous ? start : Math.min(...happening.map(({ time }) => time));
  const loops = emitter.loop === true && duration < Infinity && duration > 0;
  const lastOfRun = (isContinuous ? end : lastBurst) + numberOr(emitter.random_delay, 0);
  const lastBirth = loops && firstBirth < Infinity ? Infinity : lastOfRun;
  const population =
    rate * Math.min(life, loops ? Infinity : duration) +
    sum(happening.map(({ count, repeats }) => count * (repeats + 1)));
  const clip = { origin, start, end, isContinuous, bursts, loops, firstBirth, lastBirth, population };
  return { ...clip, path: ["emitters", index], on: "own", latest: Infinity };
}

function triggeredClip(sub: JsonObject, path: Path, parent: Timing, life: number): Clip {
  const on = sub.on === "along" || sub.on === "collision" || sub.on === "death" ? sub.on : "birth";
  const origin = parent.firstBirth < Infinity ? parent.firstBirth : 0;
  const latest = origin + parent.longestLife;
  const count = numberOr(sub.count, 1);
  const [rate, limit] = [numberOr(sub.rate, 10), numberOr(sub.limit, 0) || Infinity];
  const isContinuous = on === "collision" || (on === "along" && limit > 1);
  const neverDies = on === "death" && latest === Infinity;
  const wait = on === "along" ? numberOr(sub.delay, 0) : on === "death" && !neverDies ? parent.shortestLife : 0;
  const start = origin + wait;
  const isLate = neverDies || (on === "along" && start >= latest);
  const asked = on === "along" && isContinuous ? start + limit / rate : on === "death" ? latest : start;
  const end = isLate ? start : on === "collision" ? latest : Math.min(asked, latest);
  const lastTrigger = Math.min(end + numberOr(sub.random_delay, 0), latest);
  const emits = !isLate && parent.firstBirth < Infinity;
  const triggers = on === "along" && isContinuous ? Math.max(1, rate * Math.min(life, end - start)) : 1;
  return {
    ...{ path, on, origin, start, end, isContinuous, latest },
    parent: Number(path[1]),
    bursts: isContinuous ? [] : [{ time: start, count, repeats: 0, interval: 0, isLate }],
    loops: false,
    // What a negative delay puts before the parent's birth happens at its birth.
    firstBirth: emits ? Math.max(start, origin) : Infinity,
    lastBirth: emits ? Math.max(lastTrigger, origin) + (parent.lastBirth - origin) : -Infinity,
    population: emits ? parent.population * triggers * count * numberOr(sub.chance, 1) : 0,
  };
}

const SILENT: Timing = {
  clips: [],
  firstBirth: Infinity,
  lastBirth: -Infinity,
  shortestLife: Infinity,
  longestLife: Infinity,
  lastDeath: -Infinity,
  population: 0,
};

const known = new WeakMap<JsonObject, Map<number, Timing>>();

export function timingOf(effect: JsonObject, index: number): Timing {
  const found = known.get(effect) ?? new Map<number, Timing>();
  known.set(effect, found);
  const cached = found.get(index);
  if (cached) return cached;
  found.set(index, SILENT); // ends a cycle

  const { emitters, parents } = hierarchyOf(effect);
  const [emitter = {}, above = []] = [emitters[index], parents[index]];
  const lives = [emitter.lifetime].flat().map((each) => numberOr(each, Infinity));
  const diesWith =
    above[0] !== undefined && valueAt(emitter, ["inherit", "death"]) === true
      ? timingOf(effect, above[0])
      : undefined;
  const longestLife = Math.min(lives.at(-1) ?? Infinity, diesWith?.longestLife ?? Infinity);
  const life = Math.min(longestLife, LONG_LIFE);
  const own = ownClip(emitter, index, life);
  const triggered = above.flatMap((parent) =>
    subEmittersOf(emitters[parent]).flatMap((sub, at) =>
      sub.emitter === emitter.name
        ? [triggeredClip(sub, ["emitters", parent, "sub_emitters", at], timingOf(effect, parent), life)]
        : [],
    ),
  );
  const clips =
    above.length === 0 || own.isContinuous || own.bursts.length > 0 ? [own, ...triggered] : triggered;
  const lastBirth = Math.max(...clips.map((clip) => clip.lastBirth));
  const timing = {
    clips,
    firstBirth: Math.min(...clips.map((clip) => clip.firstBirth)),
    lastBirth,
    shortestLife: Math.min(lives[0] ?? Infinity, diesWith?.shortestLife ?? Infinity),
    longestLife,
    lastDeath:
      lastBirth === -Infinity ? lastBirth : Math.min(lastBirth + longestLife, diesWith?.lastDeath ?? Infinity),
    population: sum(clips.map((clip) => clip.population)),
  };
  found.set(index, timing);
  return timing;
}
