/** The files that an effect and its children name. The loader stops at its first error, so they are read from the
 * JSON, which gives all of them even while a value is wrong. */
import { parse } from "jsonc-parser";
import { asObject, parseObject, type Json, type JsonObject, type Path } from "./json";
import { FONT_TYPES, IMAGE_TYPES, MESH_TYPES, resolvePath } from "./paths";
import { MAX_EFFECT_BYTES, type Project } from "./project";
import { keysIn, type Field, type ObjectSchema } from "./schema";

export type FileKind = "image" | "font" | "mesh" | "effect";

/** The extensions that a kind of file may have, and what to call it. */
export const FILE_KINDS: Record<FileKind, { types: string[]; description: string }> = {
  image: { types: IMAGE_TYPES, description: "a PNG, JPEG, TGA, BMP or DDS image" },
  font: { types: FONT_TYPES, description: "a font" },
  mesh: { types: MESH_TYPES, description: "an OBJ mesh" },
  effect: { types: [".json"], description: "a Mote effect" },
};

export const isNameOf = (kind: FileKind, path: string) =>
  FILE_KINDS[kind].types.some((type) => path.toLowerCase().endsWith(type));

/** A key that names a file or a texture. */
export interface FileKey {
  at: Path;
  name: string;
  kind: FileKind;
}

/** As much as can be read of JSON that may be damaged. */
function parseLeniently(text: string): JsonObject {
  try {
    return parseObject(text) ?? asObject(parse(text) as Json);
  } catch {
    return {}; // nested too deep for the stack
  }
}

const parsedFiles = new WeakMap<Uint8Array, JsonObject>();

export function parseFile(bytes: Uint8Array): JsonObject {
  const value =
    parsedFiles.get(bytes) ??
    parseLeniently(bytes.length > MAX_EFFECT_BYTES ? "" : new TextDecoder().decode(bytes));
  parsedFiles.set(bytes, value);
  return value;
}

export function fileKindOf(field: Field): FileKind | undefined {
  if (field.kind === "file") return field.key === "file" ? "effect" : field.key === "model" ? "mesh" : "font";
  return field.kind === "texture" ? "image" : undefined;
}

export const isOnDisk = ({ name, kind }: FileKey) =>
  name !== "" && !(kind === "image" && /^(builtin|host):/.test(name));

export const fileKeysIn = (shape: ObjectSchema, effect: JsonObject): FileKey[] =>
  keysIn(shape, effect, (field) => fileKindOf(field) !== undefined).flatMap(({ field, path, value }) => {
    const kind = fileKindOf(field);
    return kind && typeof value === "string" ? [{ at: path, name: value, kind }] : [];
  });

export interface Dependencies {
  /** Every file that is named, by its path from the main effect. */
  needed: ReadonlyMap<string, FileKind>;
  missing: string[];
  /** The main effect, under "", and each child that is at hand. */
  effects: ReadonlyMap<string, { value: JsonObject; keys: FileKey[] }>;
}

const known = new WeakMap<Project, Dependencies>();

export function dependenciesOf(shape: ObjectSchema, project: Project): Dependencies {
  const cached = known.get(project);
  if (cached) return cached;
  const needed = new Map<string, FileKind>();
  const describe = (value: JsonObject) => ({ value, keys: fileKeysIn(shape, value) });
  const effects = new Map([["", describe(parseLeniently(project.text))]]);
  // A Map's iterator also visits the children that the loop adds.
  for (const [owner, { keys }] of effects)
    for (const { name, kind } of keys.filter(isOnDisk)) {
      const path = resolvePath(owner, name);
      const bytes = project.files.get(path);
      if (kind === "effect" && bytes && !effects.has(path)) effects.set(path, describe(parseFile(bytes)));
      needed.set(path, kind);
    }
  const found = { needed, effects, missing: [...needed.keys()].filter((path) => !project.files.has(path)) };
  known.set(project, found);
  return found;
}
