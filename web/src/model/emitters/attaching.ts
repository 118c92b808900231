/** Attaches an emitter to a parent, and detaches it. A child emits when its parent's sub-emitters say so, which means
 * that its rate and bursts become sub-emitters, and the reverse. What cannot be done throws an Error that says why. */
import { uniqueName } from "../edits";
import { namesIn } from "../initialValues";
import { asList, asObject, isNumbers, valueAt, without, type Json, type JsonObject } from "../json";
import { listOf } from "../notices";
import { labelOf, type ObjectSchema } from "../schema";
import { hierarchyOf, longestChain, MAX_DEPTH, reachable, subEmittersOf } from "./hierarchy";
import { definedKeys, emitterName, listAt, unless, withKeys } from "./keys";
import { isSweep, numberOr, tidy, timingOf, type Clip, type Timing } from "./timing";

/** An effect after an edit, and what the user should be told that it did besides. */
export interface Edited {
  effect: JsonObject;
  remarks: string[];
}

/** Attaching multiplies an emitter's particles by its parent's. It emits less rather than pass this many at once. */
const MAX_POPULATION = 2000;
/** The format's limits on a sub-emitter. */
const MAX_RATE = 10000;
const MAX_COUNT = 65536;
/** For an emitter that emitted only by distance, which a sub-emitter cannot. */
const TRAIL_RATE = 30;

/** An emitter and a sub-emitter both have these, with the same meaning. */
const UNEVEN_KEYS = ["random_delay", "rate_jitter", "spawn_fps"];
const SCHEDULE_KEYS = ["rate", "bursts", "duration", "loop", "delay", ...UNEVEN_KEYS];
/** A sub-emitter has nothing like these. */
const LOST_KEYS = ["rate_over_time", "lifetime_over_time", "rate_over_distance", "prewarm", "at"];

const emitterAt = (effect: JsonObject, index: number) => asObject(valueAt(effect, ["emitters", index]));

const unevenKeysOf = (object: Json | undefined) =>
  definedKeys(Object.fromEntries(UNEVEN_KEYS.map((key) => [key, asObject(object)[key]])));

/** The sub-emitters of `parent` that trigger `child`. */
export const linksBetween = (effect: JsonObject, parent: number, child: number) =>
  subEmittersOf(emitterAt(effect, parent)).filter(({ emitter }) => emitter === emitterAt(effect, child).name);

/** Why the emitter's particles cannot stay attached to their parents, if they cannot. */
export function whyNotFollow(effect: JsonObject, index: number): string | undefined {
  const emitter = emitterAt(effect, index);
  if ((hierarchyOf(effect).parents[index]?.length ?? 0) > 1) return "it has several parents";
  if (valueAt(emitter, ["collision", "world"])) return "it collides with the world";
  if (valueAt(emitter, ["bounds", "follow_camera"])) return "its bounds follow the camera";
  const homes = asList(emitter.forces).some((force) => valueAt(force, ["type"]) === "homing");
  const aims = homes || valueAt(emitter, ["target", "radius"]) || valueAt(emitter, ["shape", "to_target"]);
  return aims ? "it aims at a target" : undefined;
}

/** The emitter, its parent, that one's parent and so on, as the tree shows them. */
function lineage(effect: JsonObject, index: number | undefined): JsonObject[] {
  if (index === undefined) return [];
  const emitter = emitterAt(effect, index);
  const isFree = valueAt(emitter, ["inherit", "position"]) === "never";
  return [emitter, ...(isFree ? [] : lineage(effect, hierarchyOf(effect).nodes.get(String(index))?.parent))];
}

/** An emitter's `position` with `sign` times those of a lineage added. */
function shifted(emitter: JsonObject, by: JsonObject[], sign: number): Json | undefined {
  const along = ({ position }: JsonObject, axis: number) => (isNumbers(position) ? (position[axis] ?? 0) : 0);
  const position = [0, 1, 2].map((axis) =>
    tidy(by.reduce((total, each) => total + sign * along(each, axis), along(emitter, axis))),
  );
  return position.some((each) => each !== 0) ? position : undefined;
}

/** Triggers from `delay` seconds into the parent's life: `times` in all, `rate` each second. */
function trigger(emitter: Json, delay: number, count: number, rate: number, times: number): JsonObject {
  const isAtBirth = times === 1 && delay === 0;
  const merged = Math.ceil(rate / MAX_RATE) || 1;
  return definedKeys({
    on: isAtBirth ? "birth" : "along",
    emitter,
    count: unless(1, Math.min(count * merged, MAX_COUNT)),
    rate: times === 1 ? undefined : Math.max(tidy(rate / merged), 0.001),
    delay: unless(0, delay),
    limit: isAtBirth || times === Infinity ? undefined : Math.ceil(times / merged),
  });
}

/** The emitter's own rate and bursts as sub-emitters. They keep their times if the parent is alive then, and
 * otherwise start with it. */
function linksFor(emitter: JsonObject, own: Clip | undefined, parent: Timing): JsonObject[] {
  const name = emitter.name ?? "";
  if (!own || own.firstBirth === Infinity) return [trigger(name, 0, 1, 0, 1)];
  const age = own.firstBirth - parent.firstBirth;
  const zero = age >= 0 && age < parent.shortestLife ? parent.firstBirth : own.firstBirth;
  const [rate, duration] = [numberOr(emitter.rate, 0) || TRAIL_RATE, own.end - own.start];
  const times = own.loops ? Infinity : Math.max(1, Math.ceil(tidy(duration * rate)));
  const bursts = own.bursts
    .filter(({ isLate }) => !isLate)
    .map(({ time, count, repeats, interval }) =>
      trigger(
        name,
        tidy(time - zero),
        count,
        repeats > 0 ? 1 / interval : own.loops ? 1 / duration : 0,
        own.loops ? Infinity : repeats + 1,
      ),
    );
  const { random_delay } = emitter;
  // Only `along` can wait.
  const waiting = (link: JsonObject) =>
    random_delay ? { ...link, ...(link.on === "birth" && { on: "along", limit: 1 }), random_delay } : link;
  const stream = {
    ...trigger(name, tidy(own.start - zero), 1, rate, times),
    ...(times > 1 && unevenKeysOf(emitter)),
  };
  return (own.isContinuous ? [stream, ...bursts] : bursts).map(waiting);
}

/** Emits `share` as many particles, over the same time. */
function thinned(link: JsonObject, share: number): JsonObject {
  const [count, limit] = [numberOr(link.count, 1), numberOr(link.limit, 0)];
  if (count > 1) return { ...link, count: Math.max(1, Math.floor(count * share)) };
  if (typeof link.rate !== "number") return link;
  const rate = Math.max(Number((link.rate * share).toPrecision(2)), 0.001);
  return { ...link, rate, ...(limit > 0 && { limit: Math.ceil((limit * rate) / link.rate) }) };
}

/** Adds sub-emitters that trigger `child` to `parent`. */
function addLinks(shape: ObjectSchema, effect: JsonObject, parent: number, child: number, links: JsonObject[]) {
  const { parents, children } = hierarchyOf(effect);
  const [parentName, childName] = [parent, child].map((index) => emitterName(shape, effect, index));
  const refuse = (reason: string) => new Error(`${childName} cannot go under ${parentName}: ${reason}.`);
  if (reachable(children, child).has(parent)) throw refuse("it would then trigger itself");
  if (longestChain(parents, parent) + 1 + longestChain(children, child) > MAX_DEPTH)
    throw refuse(`a chain of sub-emitters is at most ${MAX_DEPTH} deep`);
  if (isSweep(emitterAt(effect, child))) throw refuse("a sweep follows the effect itself");
  const all = [...subEmittersOf(emitterAt(effect, parent)), ...links];
  const { most } = listAt(shape, ["emitters", parent, "sub_emitters"]);
  if (all.length > most)
    throw refuse(`an emitter has at most ${most} sub-emitters, and that would make ${all.length}`);
  return withKeys(shape, effect, ["emitters", parent], { sub_emitters: all });
}

/** Removes the sub-emitters of `parent` that trigger `child`, and changes nothing else. */
export function unlink(shape: ObjectSchema, effect: JsonObject, parent: number, child: number): JsonObject {
  const gone = linksBetween(effect, parent, child);
  const kept = subEmittersOf(emitterAt(effect, parent)).filter((sub) => !gone.includes(sub));
  return withKeys(shape, effect, ["emitters", parent], { sub_emitters: kept.length > 0 ? kept : undefined });
}

/** Gives `parent` the sub-emitters that another parent had for `child`. One that it would never trigger, for want
 * of a collision, a death or a long enough life, triggers at birth. */
export function adopt(
  shape: ObjectSchema,
  effect: JsonObject,
  parent: number,
  child: number,
  links: JsonObject[],
): Edited {
  const { longestLife } = timingOf(effect, parent);
  const name = emitterAt(effect, child).name ?? "";
  const isLate = (link: JsonObject) => numberOr(link.delay, 0) >= longestLife && link.on === "along";
  const neverHappens = ({ on }: JsonObject) =>
    on === "collision" ? !emitterAt(effect, parent).collision : on === "death" && longestLife === Infinity;
  const fitted = links.map((link) => ({
    ...(isLate(link) ? without(link, ["delay"]) : link),
    ...(neverHappens(link) && { on: "birth" }),
    emitter: name,
  }));
  const remark = `It now starts with ${emitterName(shape, effect, parent)}, which would never have triggered it as it was.`;
  return {
    effect: addLinks(shape, effect, parent, child, fitted),
    remarks: links.some((link) => isLate(link) || neverHappens(link)) ? [remark] : [],
  };
}

/** For an emitter with no parent. With a `position` it stays where it is, and with none it sits on the parent. */
export function attach(shape: ObjectSchema, given: JsonObject, parent: number, child: number): Edited {
  const path = ["emitters", child];
  const { name } = emitterAt(given, child);
  const isUnique = name !== "" && namesIn(given, "emitters").filter((each) => each === name).length === 1;
  const wanted = (typeof name === "string" && name) || "emitter";
  const effect = isUnique
    ? given
    : withKeys(shape, given, path, { name: uniqueName(given, "emitters", wanted) });
  const emitter = emitterAt(effect, child);
  const before = timingOf(effect, child);
  const hindrance = whyNotFollow(effect, child);
  const when = hindrance ? "birth" : "always";
  const converted = withKeys(shape, effect, path, {
    ...Object.fromEntries([...SCHEDULE_KEYS, ...LOST_KEYS].map((key) => [key, undefined])),
    position: emitter.position && shifted(emitter, lineage(effect, parent), -1),
    // Particles with no lifetime would pile up.
    inherit: { position: when, rotation: when, ...(emitter.lifetime === undefined && { death: true }) },
  });
  const links = linksFor(emitter, before.clips[0], timingOf(effect, parent));
  const linked = addLinks(shape, converted, parent, child, links);

  const share = Math.max(MAX_POPULATION, before.population) / timingOf(linked, child).population;
  const fewer = links.map((link) => thinned(link, share));
  const lost = LOST_KEYS.filter((key) => key in emitter).map(labelOf);
  return {
    effect: share < 1 ? addLinks(shape, converted, parent, child, fewer) : linked,
    remarks: [
      hindrance && `Its particles do not follow their parents, because ${hindrance}.`,
      share < 1 &&
        `It emits less, because each particle of ${emitterName(shape, effect, parent)} now emits it.`,
      lost.length > 0 && `That also removed ${listOf(lost, Infinity)}.`,
    ].filter((remark) => typeof remark === "string"),
  };
}

/** The rate and bursts that emit as the sub-emitters did for one particle of the parent. */
function scheduleFor(effect: JsonObject, clips: Clip[]) {
  const sources = clips.map((clip) => {
    const link = asObject(valueAt(effect, clip.path));
    const [count, rate] = [numberOr(link.count, 1), numberOr(link.rate, 10)];
    const isRepeated = clip.on === "along" && clip.isContinuous;
    const times = isRepeated ? Math.max(1, Math.ceil(tidy((clip.end - clip.start) * rate))) : 1;
    const isStream = isRepeated && (count === 1 || !link.limit);
    const wait = numberOr(link.random_delay, 0);
    return { clip, count, rate, wait, times, isStream, start: Math.max(0, clip.origin, clip.start) };
  });
  const streams = sources.filter(({ isStream }) => isStream);
  const delay = Math.min(...sources.map(({ start }) => start));
  const bursts = sources
    .filter(({ isStream }) => !isStream)
    .map(({ start, count, rate, times }) =>
      definedKeys({
        time: unless(0, tidy(start - delay)),
        count,
        repeats: unless(0, times - 1),
        interval: times > 1 ? tidy(1 / rate) : undefined,
      }),
    );
  const end = Math.max(...streams.map(({ clip, wait }) => Math.max(clip.end, clip.lastBirth - wait)));
  // A burst at or after the duration would never happen.
  const lastBurst = Math.max(...sources.map(({ clip, isStream }) => (isStream ? 0 : clip.end + 0.01)));
  return {
    rate:
      streams.length > 0
        ? tidy(streams.reduce((total, { count, rate }) => total + count * rate, 0))
        : undefined,
    bursts: bursts.length > 0 ? bursts : undefined,
    duration: Number.isFinite(end) ? tidy(Math.max(end, lastBurst, delay + 0.01) - delay) : undefined,
    delay: unless(0, tidy(delay)),
    ...unevenKeysOf(valueAt(effect, (streams[0] ?? sources[0])?.clip.path ?? [])),
  };
}

/** The keys with which a child of `parent` emits by itself, at the same time and place. */
export function madeIndependent(shape: ObjectSchema, effect: JsonObject, parent: number, child: number) {
  const { clips } = timingOf(effect, child);
  const emitter = emitterAt(effect, child);
  const above = valueAt(emitter, ["inherit", "position"]) === "never" ? [] : lineage(effect, parent);
  const triggered = clips.filter((clip) => clip.parent === parent);
  return withKeys(shape, effect, ["emitters", child], {
    ...(clips.every(({ on }) => on !== "own") && scheduleFor(effect, triggered)),
    position: shifted(emitter, above, 1),
    at: above.at(-1)?.at ?? emitter.at,
    inherit: undefined,
  });
}

/** Takes `child` from one parent to another. Either may be none. */
export function reparent(
  shape: ObjectSchema,
  effect: JsonObject,
  child: number,
  from?: number,
  to?: number,
): Edited {
  if (from === to) return { effect, remarks: [] };
  if (from === undefined) return attach(shape, effect, to ?? 0, child);
  if (to !== undefined)
    return adopt(shape, unlink(shape, effect, from, child), to, child, linksBetween(effect, from, child));
  const others = (hierarchyOf(effect).parents[child] ?? []).filter((parent) => parent !== from);
  const names = listOf(others.map((parent) => emitterName(shape, effect, parent)));
  return {
    effect: unlink(
      shape,
      others.length > 0 ? effect : madeIndependent(shape, effect, from, child),
      from,
      child,
    ),
    remarks: others.length > 0 ? [`${emitterName(shape, effect, child)} is still a child of ${names}.`] : [],
  };
}
