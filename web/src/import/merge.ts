/** Carries the difference between two conversions of a file into the effect that the user has edited since. */
import { fileKeysIn } from "../model/dependencies";
import { asList, asObject, isObject, pathText, replaceAt, sameJson, valueAt } from "../model/json";
import type { Json, JsonObject } from "../model/json";
import { uniquePath } from "../model/paths";
import { sameBytes, type Files } from "../model/project";
import { listsOf, type ObjectSchema } from "../model/schema";

export interface Version {
  value: JsonObject;
  files: Files;
}

/** An item with less than this share of another's values did not come from it. */
const MIN_SIMILARITY = 0.4;

type Maybe = Json | undefined;

/** A three-way merge, in which the user's edit wins. */
function mergeValue(base: Maybe, edited: Maybe, next: Maybe): Maybe {
  if (sameJson(base, next)) return edited;
  if (sameJson(base, edited)) return next;
  if (!isObject(edited) || !isObject(next)) return edited;
  const members = Object.keys({ ...edited, ...next }).flatMap((key) => {
    const merged = mergeValue(valueAt(base, [key]), edited[key], next[key]);
    return merged === undefined ? [] : [[key, merged] as const];
  });
  return Object.fromEntries(members);
}

const leavesOf = (value: Json, path = ""): string[] =>
  isObject(value)
    ? Object.entries(value).flatMap(([key, member]) => leavesOf(member, `${path}.${key}`))
    : [path + JSON.stringify(value)];

/** The index of the item that each of `items` came from, or -1. It may have been renamed, moved or duplicated. */
function ancestors(base: Json[], items: Json[]): number[] {
  const [names, leaves] = [base.map((each) => valueAt(each, ["name"])), base.map((each) => leavesOf(each))];
  return items.map((item) => {
    const name = valueAt(item, ["name"]);
    if (name !== undefined && names.includes(name)) return names.indexOf(name);
    const own = new Set(leavesOf(item));
    const shares = leaves.map((all) => all.filter((leaf) => own.has(leaf)).length / all.length);
    const best = Math.max(...shares);
    return best >= MIN_SIMILARITY || (base.length === 1 && items.length === 1) ? shares.indexOf(best) : -1;
  });
}

function mergeList(base: Json[], edited: Json[], next: Json[]): Json[] {
  const nameOf = (item: Maybe) => valueAt(item, ["name"]);
  // A conversion keeps the names that it gives. Items with none go by their order.
  const successors = base.map((item, at) =>
    nameOf(item) === undefined ? next[at] : next.find((each) => nameOf(each) === nameOf(item)),
  );
  const kept = ancestors(base, edited).map((from, at) => mergeValue(base[from], edited[at], successors[from]));
  const added = next.filter((item) => !successors.includes(item));
  return [...kept, ...added].filter((item) => item !== undefined);
}

/** A conversion numbers its files in order, so one more texture may shift their names. This gives each file the
 * name that it had before, or that of the file whose place it takes, or else a free one. */
function withStableNames(shape: ObjectSchema, base: Version, next: Version, taken: Files): Version {
  const usesIn = (value: JsonObject) =>
    fileKeysIn(shape, value).map(({ at, name }) => {
      const owner = valueAt(value, [...at.slice(0, 2), "name"]);
      return { at, name, place: pathText(typeof owner === "string" ? at.with(1, owner) : at) };
    });
  const [before, after] = [usesIn(base.value), usesIn(next.value)];
  const names = new Map<string, string>();
  const isFree = (name: string) => ![...names.values()].includes(name);
  for (const [name, bytes] of next.files) {
    const [same] = [...base.files].find(([old, content]) => isFree(old) && sameBytes(content, bytes)) ?? [];
    if (same !== undefined) names.set(name, same);
  }
  for (const name of [...next.files.keys()].filter((each) => !names.has(each))) {
    const places = after.filter((use) => use.name === name).map(({ place }) => place);
    const old = before.find(
      (use) => places.includes(use.place) && base.files.has(use.name) && isFree(use.name),
    );
    names.set(name, old?.name ?? uniquePath(name, (each) => taken.has(each) || !isFree(each)));
  }
  return {
    value: after.reduce(
      (value, { at, name }) => asObject(replaceAt(value, at, names.get(name) ?? name)),
      next.value,
    ),
    files: new Map([...next.files].map(([name, bytes]) => [names.get(name) ?? name, bytes])),
  };
}

/** Returns the merged effect, and the base for the next merge. */
export function merge(
  shape: ObjectSchema,
  base: Version,
  edited: Version,
  converted: Version,
): [Version, Version] {
  const next = withStableNames(shape, base, converted, edited.files);
  const value = { ...asObject(mergeValue(base.value, edited.value, next.value)) };
  for (const { key } of listsOf(shape)) {
    const [was, is, comes] = [base, edited, next].map((each) => asList(each.value[key])) as [
      Json[],
      Json[],
      Json[],
    ];
    if (is.length > 0 && !sameJson(was, comes)) value[key] = mergeList(was, is, comes);
  }
  const files = new Map(edited.files);
  for (const [name, bytes] of next.files)
    if (sameBytes(files.get(name), base.files.get(name)) && !sameBytes(files.get(name), bytes))
      files.set(name, bytes);
  return [{ value, files }, next];
}
