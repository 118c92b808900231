/** What a drag on the timeline writes. Each edit takes the effect and the clip as they were when the drag began, and
 * a time in seconds from the effect's start. */
import { newObject } from "../edits";
import { upOf } from "../initialValues";
import { asList, asObject, isNumbers, valueAt, type JsonObject } from "../json";
import type { ObjectSchema } from "../schema";
import { definedKeys, listAt, unless, withKeys } from "./keys";
import { numberOr, type Clip } from "./timing";

/** The shortest duration or lifetime that a drag gives. */
const SHORTEST = 0.01;

/** A difference of times on the timeline has the digits of the other keys, such as a tiny `prewarm`. */
const toMilliseconds = (seconds: number) => Number(seconds.toFixed(3)) + 0;

const keysOf = (effect: JsonObject, clip: Clip) => asObject(valueAt(effect, clip.path));

/** A collision or a death happens when it happens. */
export const canMove = ({ on }: Clip) => on !== "collision" && on !== "death";

export const canResize = (effect: JsonObject, clip: Clip) =>
  canMove(clip) && (clip.isContinuous || (clip.on === "own" && "duration" in keysOf(effect, clip)));

/** No later than the last moment at which the parent's particle is alive. A negative delay may only shrink. */
const delayFor = ({ origin, start, latest }: Clip, time: number) =>
  toMilliseconds(Math.max(Math.min(0, start - origin), Math.min(time, latest - SHORTEST) - origin));

/** Moves the whole clip. */
export function moveClip(shape: ObjectSchema, effect: JsonObject, clip: Clip, start: number): JsonObject {
  const delay = unless(0, delayFor(clip, start));
  if (clip.on === "own" || clip.isContinuous || keysOf(effect, clip).random_delay)
    return withKeys(shape, effect, clip.path, { delay });
  // Only `along` has a delay.
  return withKeys(shape, effect, clip.path, delay ? { on: "along", delay, limit: 1 } : { on: "birth" });
}

/** Infinity, or the parent's death, takes the end away. */
export function setEnd(shape: ObjectSchema, effect: JsonObject, clip: Clip, end: number): JsonObject {
  const duration = end >= clip.latest ? undefined : toMilliseconds(Math.max(end - clip.start, SHORTEST));
  if (clip.on === "own")
    return withKeys(shape, effect, clip.path, duration ? { duration } : { duration, loop: undefined });
  // A limit of 1 would make it a single burst, with no end to drag back.
  const limit = duration && Math.max(2, Math.round(duration * numberOr(keysOf(effect, clip).rate, 10)));
  return withKeys(shape, effect, clip.path, { limit });
}

/** Moves the start, and leaves the end where it is. */
export function setStart(shape: ObjectSchema, effect: JsonObject, clip: Clip, time: number): JsonObject {
  const start = clip.origin + delayFor(clip, Math.min(time, clip.end - SHORTEST));
  const moved = moveClip(shape, effect, clip, start);
  return clip.end >= clip.latest ? moved : setEnd(shape, moved, { ...clip, start }, clip.end);
}

/** Within the duration, since a later burst never happens. */
function burstTime(effect: JsonObject, clip: Clip, time: number): number | undefined {
  const last = numberOr(keysOf(effect, clip).duration, Infinity) - SHORTEST;
  return unless(0, toMilliseconds(Math.max(0, Math.min(time - clip.start, last))));
}

export function moveBurst(
  shape: ObjectSchema,
  effect: JsonObject,
  clip: Clip,
  burst: number,
  time: number,
): JsonObject {
  if (clip.on !== "own") return moveClip(shape, effect, clip, time);
  return withKeys(shape, effect, [...clip.path, "bursts", burst], { time: burstTime(effect, clip, time) });
}

/** Like the clip's last burst, if it has one. A child's burst is one more sub-emitter of its parent. */
export function addBurst(shape: ObjectSchema, effect: JsonObject, clip: Clip, time: number): JsonObject {
  const [owner, key] = [clip.path.slice(0, 2), clip.on === "own" ? "bursts" : "sub_emitters"];
  const items = asList(valueAt(effect, [...owner, key]));
  const { most } = listAt(shape, [...owner, key]);
  if (items.length >= most) throw new Error(`An emitter has at most ${most} ${key.replace("_", "-")}.`);
  const usual = newObject(listAt(shape, [...owner, "bursts"]).shape, upOf(effect)).count;
  const count = clip.bursts.at(-1)?.count ?? usual;
  const delay = unless(0, Math.max(0, delayFor(clip, time)));
  const { emitter } = keysOf(effect, clip);
  const item =
    clip.on === "own"
      ? { time: burstTime(effect, clip, time), count }
      : { on: delay ? "along" : "birth", emitter, count, delay, limit: delay && 1 };
  return withKeys(shape, effect, owner, { [key]: [...items, definedKeys(item)] });
}

export function removeBurst(shape: ObjectSchema, effect: JsonObject, clip: Clip, burst: number): JsonObject {
  const [owner, key] = [clip.path.slice(0, 2), clip.on === "own" ? "bursts" : "sub_emitters"];
  const kept = asList(valueAt(effect, [...owner, key])).toSpliced(
    clip.on === "own" ? burst : Number(clip.path[3]),
    1,
  );
  const { emitter } = keysOf(effect, clip);
  if (clip.on !== "own" && !kept.some((sub) => asObject(sub).emitter === emitter))
    throw new Error(
      "This burst is what attaches the emitter to its parent. Detach or delete the emitter instead.",
    );
  return withKeys(shape, effect, owner, { [key]: kept.length > 0 ? kept : undefined });
}

/** Sets the longest lifetime. A range keeps its proportions. */
export function setLifetime(
  shape: ObjectSchema,
  effect: JsonObject,
  index: number,
  seconds: number,
): JsonObject {
  const old = valueAt(effect, ["emitters", index, "lifetime"]);
  const longest = toMilliseconds(Math.max(seconds, SHORTEST));
  const lifetime = isNumbers(old)
    ? [Math.min(longest, toMilliseconds(((old[0] ?? 0) * longest) / (old[1] || 1))), longest]
    : longest;
  return withKeys(shape, effect, ["emitters", index], { lifetime });
}

export const moveCue = (shape: ObjectSchema, effect: JsonObject, index: number, time: number) =>
  withKeys(shape, effect, ["cues", index], { time: toMilliseconds(Math.max(0, time)) });
