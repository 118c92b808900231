/** Changes to an effect's value that keep the schema's rules between keys. */
import { asList, asObject, isObject, valueAt, without, type Json, type JsonObject, type Path } from "./json";
import { applies, fieldOf, listsOf, type Field, type ListField, type Shape } from "./schema";
import { namesIn, objectStarter, SHEETS, valueStarter } from "./starters";

export function starter(field: Field): Json {
  if (field.kind === "object") return newObject(field.shape);
  return field.kind === "list" ? [newObject(field.shape)] : valueStarter(field);
}

export const newObject = (shape: Shape) => complete(shape, objectStarter(shape));

/** A new key goes where the schema has it: after the last of those that come before it there. */
function put(shape: Shape, object: JsonObject, key: string, value: Json): JsonObject {
  if (Object.hasOwn(object, key)) return { ...object, [key]: value };
  const rank = (each: string) => shape.fields.findIndex((field) => field.key === each);
  const entries = Object.entries(object);
  const at = entries.findLastIndex(([each]) => rank(each) < rank(key)) + 1;
  return Object.fromEntries(entries.toSpliced(at, 0, [key, value]));
}

function complete(shape: Shape, object: JsonObject): JsonObject {
  return shape.fields.reduce((result, field) => {
    const missing = field.required && !Object.hasOwn(result, field.key) && applies(shape, field, result);
    return missing ? put(shape, result, field.key, starter(field)) : result;
  }, object);
}

function removeKey(shape: Shape, object: JsonObject, key: string): JsonObject {
  const dependents = shape.fields.filter((field) => field.needs.includes(key)).map((field) => field.key);
  return without(object, [key, ...dependents]);
}

/** A built-in sheet comes with its grid, and takes that with it when it goes. */
function fitFlipbook(shape: Shape, look: JsonObject, textureBefore: Json | undefined): JsonObject {
  const [before, cells] = [textureBefore, look.texture].map((each) => typeof each === "string" && SHEETS[each]);
  if (!cells) return before ? without(look, ["flipbook"]) : look;
  return cells === before ? look : put(shape, look, "flipbook", { columns: cells, rows: cells });
}

function setKey(shape: Shape, object: JsonObject, key: string, value: Json | undefined): JsonObject {
  const field = fieldOf(shape, key);
  let result = value === undefined ? removeKey(shape, object, key) : put(shape, object, key, value);
  if (field && value !== undefined && !Object.hasOwn(object, key)) {
    const rivals = field.excludes.filter((rival) => Object.hasOwn(object, rival));
    result = rivals.reduce((rest, rival) => removeKey(shape, rest, rival), result);
    for (const needed of field.needs.map((each) => fieldOf(shape, each)))
      if (needed && !Object.hasOwn(result, needed.key))
        result = put(shape, result, needed.key, starter(needed));
  }
  if (key === "texture" && fieldOf(shape, "flipbook")) result = fitFlipbook(shape, result, object.texture);
  const governed = shape.fields.filter((each) => each.only?.key === key);
  if (governed.length === 0) return result;
  const left = governed.filter((each) => !applies(shape, each, result)).map((each) => each.key);
  return complete(shape, without(result, left));
}

/** Sets or removes the value at `path` in an object of this shape, making any object on the way to it. */
export function setAt(shape: Shape, object: JsonObject, path: Path, value: Json | undefined): JsonObject {
  const [key, ...rest] = path;
  if (key === undefined) return asObject(value);
  const field = fieldOf(shape, key);
  const old = valueAt(object, [key]);
  let member = value;
  if (rest.length > 0 && field?.kind === "object") {
    member = setAt(field.shape, isObject(old) ? old : complete(field.shape, {}), rest, value);
  } else if (rest.length > 0 && field?.kind === "list") {
    const [items, index] = [asList(old), Number(rest[0])];
    if (rest.length === 1 && value === undefined) member = items.toSpliced(index, 1);
    else member = items.with(index, setAt(field.shape, asObject(items[index]), rest.slice(1), value));
    if (asList(member).length === 0) member = undefined;
  }
  return setKey(shape, object, String(key), member);
}

/** "sparks", "sparks_2" and so on. */
function freeName(root: JsonObject, list: string, wanted: string): string {
  const taken = namesIn(root, list);
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted.replace(/_\d+$/, "")}_${count}`;
  return name;
}

/** Puts an item in a top-level list, under a name of its own. */
export function insertItem(
  shape: Shape,
  root: JsonObject,
  list: ListField,
  at: number,
  item: Json,
): JsonObject {
  const name = valueAt(item, ["name"]);
  const named = fieldOf(list.shape, "name")
    ? put(
        list.shape,
        asObject(item),
        "name",
        freeName(root, list.key, (typeof name === "string" && name) || list.shape.title),
      )
    : item;
  return setAt(shape, root, [list.key], asList(root[list.key]).toSpliced(at, 0, named));
}

interface Reference {
  path: Path;
  list: string;
  name: Json | undefined;
}

function referencesIn(shape: Shape, object: Json | undefined, path: Path): Reference[] {
  if (!isObject(object)) return [];
  return shape.fields.flatMap((field) => {
    const value = object[field.key];
    if (value === undefined) return [];
    const at = [...path, field.key];
    if (field.kind === "reference") return [{ path: at, list: field.list, name: value }];
    if (field.kind === "object") return referencesIn(field.shape, value, at);
    if (field.kind !== "list") return [];
    return asList(value).flatMap((item, index) => referencesIn(field.shape, item, [...at, index]));
  });
}

/** Those that name this item and no other. */
function referencesTo(shape: Shape, root: JsonObject, list: string, index: number): Reference[] {
  const name = valueAt(root, [list, index, "name"]);
  if (namesIn(root, list).filter((each) => each === name).length !== 1) return [];
  return referencesIn(shape, root, []).filter((each) => each.list === list && each.name === name);
}

/** What named the item follows it. */
export function renameItem(shape: Shape, root: JsonObject, list: string, index: number, name: string) {
  const others = setAt(shape, root, [list, index], undefined);
  const free = freeName(others, list, name);
  const paths = [[list, index, "name"], ...referencesTo(shape, root, list, index).map(({ path }) => path)];
  return paths.reduce((result, path) => setAt(shape, result, path, free), root);
}

/** The sub-emitters or bindings that named the item go with it. */
export function deleteItem(shape: Shape, root: JsonObject, list: string, index: number): JsonObject {
  const owners = referencesTo(shape, root, list, index).map(({ path }) => path.slice(0, -1));
  return [...owners.reverse(), [list, index]].reduce(
    (result, path) => setAt(shape, result, path, undefined),
    root,
  );
}

/** A link that was just added names nothing, so each gets a new item to lead to. */
export function fillReferences(shape: Shape, root: JsonObject): JsonObject {
  return referencesIn(shape, root, []).reduce((result, { path, list: key, name }) => {
    const list = listsOf(shape).find((each) => each.key === key);
    if (name !== "" || !list) return result;
    const [first] = path[0] === key ? [] : namesIn(result, key);
    if (first) return setAt(shape, result, path, first);
    // An emitter with no rate gives birth only when it is told to.
    const added = insertItem(shape, result, list, Infinity, without(newObject(list.shape), ["rate"]));
    return setAt(shape, added, path, namesIn(added, key).at(-1));
  }, root);
}
