/** Small edits of an emitter's keys. */
import { setAt } from "../edits";
import { itemName } from "../itemName";
import { asObject, replaceAt, valueAt, type Json, type JsonObject, type Path } from "../json";
import { fieldAt, type ListField, type ObjectSchema } from "../schema";

export type Keys = Record<string, Json | undefined>;

export const listAt = (shape: ObjectSchema, path: Path) => fieldAt(shape, path) as ListField;

export const emitterName = (shape: ObjectSchema, effect: JsonObject, index: number) =>
  itemName(listAt(shape, ["emitters"]).shape, valueAt(effect, ["emitters", index]), index);

/** Sets keys of the list's item at `path`, each in the schema's order. An undefined value removes its key. */
export function withKeys(shape: ObjectSchema, effect: JsonObject, path: Path, keys: Keys): JsonObject {
  const item = Object.entries(keys).reduce(
    (result, [key, value]) =>
      value === undefined && !Object.hasOwn(result, key)
        ? result
        : setAt(listAt(shape, path).shape, result, [key], value),
    asObject(valueAt(effect, path)),
  );
  return asObject(replaceAt(effect, path, item));
}

/** Without the keys that are undefined. */
export const definedKeys = (keys: Keys) =>
  Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined)) as JsonObject;

/** A value that is its key's default is left out of the file. */
export const unless = <Value>(usual: Value, value: Value) => (value === usual ? undefined : value);
