/** Keys that name another item: a sub-emitter's emitter, and the parameters that an emitter follows. */
import { uniqueName, insertItem, newObject, setAt } from "./edits";
import { asList, asObject, startsWith, valueAt, without, type Json, type JsonObject, type Path } from "./json";
import { fieldAt, keysIn, listsOf, type ObjectSchema } from "./schema";
import { initialParameter, namesIn, upOf } from "./initialValues";

interface Reference {
  path: Path;
  list: string;
  name: Json;
  /** The object that holds it means nothing without it. */
  required: boolean;
}

export const referencesIn = (shape: ObjectSchema, root: JsonObject): Reference[] =>
  keysIn(shape, root, ({ kind }) => kind === "reference").flatMap(({ field, path, value }) =>
    field.kind === "reference" ? [{ path, list: field.list, name: value, required: field.required }] : [],
  );

/** The references that name this item and no other. */
export function referencesTo(shape: ObjectSchema, root: JsonObject, list: string, index: number): Reference[] {
  const name = valueAt(root, [list, index, "name"]);
  if (namesIn(root, list).filter((each) => each === name).length !== 1) return [];
  return referencesIn(shape, root).filter((each) => each.list === list && each.name === name);
}

/** Also updates the references to the item. */
export function renameItem(shape: ObjectSchema, root: JsonObject, list: string, index: number, name: string) {
  const others = setAt(shape, root, [list, index], undefined);
  const free = uniqueName(others, list, name);
  const paths = [[list, index, "name"], ...referencesTo(shape, root, list, index).map(({ path }) => path)];
  return paths.reduce((result, path) => setAt(shape, result, path, free), root);
}

/** The sub-emitters or bindings that named the item go with it, and so does any other key that named it. */
export function deleteItem(shape: ObjectSchema, root: JsonObject, list: string, index: number): JsonObject {
  const owners = referencesTo(shape, root, list, index).map(({ path, required }) =>
    required ? path.slice(0, -1) : path,
  );
  return [...owners.reverse(), [list, index]].reduce(
    (result, path) => setAt(shape, result, path, undefined),
    root,
  );
}

/** The type that an item must have, for the reference at `path` to lead to it. */
function wantedType(shape: ObjectSchema, path: Path): string | undefined {
  const field = fieldAt(shape, path);
  return field?.kind === "reference" ? field.type : undefined;
}

/** The indices in `list` that the reference at `path` may lead to: those of its type that close no cycle. */
export function referenceTargets(shape: ObjectSchema, root: JsonObject, path: Path, list: string): number[] {
  const references = referencesIn(shape, root).filter(
    (reference) => reference.list === list && startsWith(reference.path, [list]),
  );
  const ancestors = new Set(path[0] === list ? [path[1]] : []);
  for (const index of ancestors) {
    const name = valueAt(root, [list, Number(index), "name"]);
    for (const reference of references) if (reference.name === name) ancestors.add(reference.path[1]);
  }
  const [type, usual] = [wantedType(shape, path), fieldAt(shape, [list, 0, "type"])?.default];
  const suits = (index: number) => !type || type === (valueAt(root, [list, index, "type"]) ?? usual);
  return [...asList(root[list]).keys()].filter((index) => !ancestors.has(index) && suits(index));
}

/** Points the reference at an item, which gets a name if it has none. Without an index, at a new item. */
export function setReference(
  shape: ObjectSchema,
  root: JsonObject,
  path: Path,
  key: string,
  index?: number,
): JsonObject {
  const list = listsOf(shape).find((each) => each.key === key);
  if (!list) return root;
  if (index === undefined) {
    // An emitter with no rate spawns only as a sub-emitter.
    const item =
      initialParameter(wantedType(shape, path), upOf(root)) ??
      without(newObject(list.shape, upOf(root)), ["rate"]);
    return setReference(
      shape,
      insertItem(shape, root, list, Infinity, item),
      path,
      key,
      asList(root[key]).length,
    );
  }
  const at = [key, index, "name"];
  const name = valueAt(root, at) || uniqueName(root, key, list.shape.title);
  return setAt(shape, setAt(shape, root, at, name), path, name);
}

/** A reference that was just added names nothing. It is pointed at an item that exists, if one can be. */
export function fillReferences(shape: ObjectSchema, root: JsonObject, within: Path): JsonObject {
  const empty = referencesIn(shape, root).filter(({ path, name }) => name === "" && startsWith(path, within));
  return empty.reduce((result, { path, list }) => {
    const targets = referenceTargets(shape, result, path, list);
    const idle = targets.find((index) => {
      const { rate, rate_over_distance, bursts } = asObject(valueAt(result, [list, index]));
      return !rate && !rate_over_distance && !bursts;
    });
    return setReference(shape, result, path, list, idle ?? targets[0]);
  }, root);
}
