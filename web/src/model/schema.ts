/** Reads the library's JSON Schema into what the controls need. Each key there gets a control. */
import { asList, isObject, valueAt, type Json, type JsonObject, type Path } from "./json";

interface JsonSchema {
  title?: string;
  description?: string;
  type?: string;
  default?: Json;
  examples?: string[];
  enum?: string[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  items?: JsonSchema | JsonSchema[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  anyOf?: JsonSchema[];
  allOf?: { if?: JsonSchema; then?: JsonSchema; not?: JsonSchema }[];
}

export interface Limits {
  min: number;
  max: number;
  whole: boolean;
}

export type Kind =
  | { kind: "boolean" | "text" | "file" | "color" | "colorRange" | "json" }
  | { kind: "number" | "range"; limits: Limits }
  | { kind: "vector"; limits: Limits; least: number; most: number }
  | { kind: "curve" | "gradient"; limits: Limits; most: number }
  | { kind: "choice"; names: string[] }
  | { kind: "texture"; builtins: string[] }
  /** The name of an item in the top-level list with this key. If `type` is given, the item must have it. */
  | { kind: "reference"; list: string; type?: string }
  | { kind: "object"; shape: ObjectSchema }
  | { kind: "list"; shape: ObjectSchema; most: number };

export type Field = Kind & {
  key: string;
  help: string;
  unit?: string;
  default?: Json;
  /** Wherever it applies. */
  required: boolean;
  /** It applies only while this other key has one of these values. */
  only?: { key: string; values: string[] };
  needs: string[];
  excludes: string[];
};

/** A kind of object, such as an emitter. */
export interface ObjectSchema {
  title: string;
  fields: Field[];
}

export type ListField = Field & { kind: "list" };

const limitsOf = (schema?: JsonSchema): Limits => ({
  min: schema?.minimum ?? -Infinity,
  max: schema?.maximum ?? Infinity,
  whole: schema?.type === "integer",
});

const itemOf = (schema?: JsonSchema) => (Array.isArray(schema?.items) ? undefined : schema?.items);
const isNumber = (schema?: JsonSchema) => schema?.type === "number" || schema?.type === "integer";
const isColor = (schema?: JsonSchema) => schema?.anyOf?.[0]?.pattern?.startsWith("^#") ?? false;

function listKind(schema: JsonSchema, root: JsonSchema): Kind {
  const item = itemOf(schema);
  const most = schema.maxItems ?? Infinity;
  if (item?.properties) return { kind: "list", shape: objectSchemaOf(item, root), most };
  if (isNumber(item) && most <= 4)
    return { kind: "vector", limits: limitsOf(item), least: schema.minItems ?? most, most };
  const value = Array.isArray(item?.items) ? item.items[1] : undefined;
  if (value) return { kind: isColor(value) ? "gradient" : "curve", limits: limitsOf(value), most };
  return { kind: "json" };
}

/** The keys that name a parameter, after their object's title, and its type. JSON Schema cannot state this. */
const PARAMETER_TYPES: Record<string, string | undefined> = {
  "binding.parameter": "number",
  "emitter.at": "point",
  "emitter.color_parameter": "color",
  "target.parameter": "point",
};

function stringKind(key: string, schema: JsonSchema, root: JsonSchema): Kind {
  if (schema.examples) return { kind: "texture", builtins: schema.examples };
  const list = Object.entries(root.properties ?? {}).find(([, each]) => itemOf(each)?.title === key);
  if (list) return { kind: "reference", list: list[0] };
  return { kind: schema.title === "path" ? "file" : "text" };
}

function kindOf(key: string, schema: JsonSchema, root: JsonSchema): Kind {
  const short = schema.anyOf?.[0];
  if (schema.enum) return { kind: "choice", names: schema.enum };
  if (isColor(schema)) return { kind: "color" };
  if (isColor(short)) return { kind: "colorRange" };
  if (isNumber(short)) return { kind: "range", limits: limitsOf(short) };
  if (isNumber(schema)) return { kind: "number", limits: limitsOf(schema) };
  if (schema.properties) return { kind: "object", shape: objectSchemaOf(schema, root) };
  if (schema.type === "array") return listKind(schema, root);
  if (schema.type === "string") return stringKind(key, schema, root);
  return { kind: schema.type === "boolean" ? "boolean" : "json" };
}

function rulesOf(key: string, object: JsonSchema): Pick<Field, "required" | "only" | "needs" | "excludes"> {
  const rules = object.allOf ?? [];
  const consequences = rules.filter((rule) => !rule.if?.properties && rule.if?.required?.includes(key));
  const [only] = consequences.flatMap((rule) => Object.entries(rule.then?.properties ?? {}));
  const byType = rules.some((rule) => rule.if?.properties && rule.then?.required?.includes(key));
  return {
    required: byType || (object.required?.includes(key) ?? false),
    only: only && { key: only[0], values: only[1].enum ?? [] },
    needs: consequences.flatMap((rule) => (rule.then?.properties ? [] : (rule.then?.required ?? []))),
    excludes: rules
      .flatMap((rule) => (rule.not?.required?.includes(key) ? rule.not.required : []))
      .filter((other) => other !== key),
  };
}

const PARTICLE_KEYS = ["mesh", "sort_group", "draw_order"];
const PARTICLE_FACINGS = ["ribbon", "oriented", "sweep", "beam", "none"];

/** A billboard's look has the same schema as an emitter's, but the loader refuses these parts of it. */
function withoutParticleKeys(field: Field): Field {
  if (field.kind !== "object" || field.key !== "look") return field;
  const fields = field.shape.fields
    .filter(({ key }) => !PARTICLE_KEYS.includes(key))
    .map((each) =>
      each.kind === "choice" && each.key === "facing"
        ? { ...each, names: each.names.filter((name) => !PARTICLE_FACINGS.includes(name)) }
        : each,
    );
  return { ...field, shape: { ...field.shape, fields } };
}

function objectSchemaOf(object: JsonSchema, root: JsonSchema): ObjectSchema {
  const fields = Object.entries(object.properties ?? {}).map(([key, schema]): Field => {
    const [, help = schema.description ?? "", unit] =
      /^(.*\.) \(([^()]+)\)$/.exec(schema.description ?? "") ?? [];
    const type = PARAMETER_TYPES[`${object.title ?? ""}.${key}`];
    const kind: Kind = type ? { kind: "reference", list: "parameters", type } : kindOf(key, schema, root);
    return { ...kind, ...rulesOf(key, object), key, help, unit, default: schema.default };
  });
  return {
    title: object.title ?? "",
    fields: object.title === "billboard" ? fields.map(withoutParticleKeys) : fields,
  };
}

export const readSchema = (schema: unknown): ObjectSchema =>
  objectSchemaOf(schema as JsonSchema, schema as JsonSchema);

export const fieldOf = (shape: ObjectSchema, key: Path[number] | undefined) =>
  shape.fields.find((field) => field.key === key);

export const listsOf = (shape: ObjectSchema) => shape.fields.filter((field) => field.kind === "list");

/** The field of the key at `path`, or of the list that has an item there. */
export function fieldAt(shape: ObjectSchema, [key, ...rest]: Path): Field | undefined {
  const field = fieldOf(shape, key);
  const inner = field?.kind === "list" ? rest.slice(1) : rest;
  return field && "shape" in field && inner.length > 0 ? fieldAt(field.shape, inner) : field;
}

/** The keys of `root`, at any depth, whose field is wanted. */
export function keysIn(shape: ObjectSchema, root: JsonObject, isWanted: (field: Field) => boolean) {
  const found: { field: Field; path: Path; value: Json }[] = [];
  const visit = ({ fields }: ObjectSchema, object: Json, path: Path) => {
    if (!isObject(object)) return;
    for (const field of fields) {
      const value = object[field.key];
      if (value === undefined) continue;
      if (isWanted(field)) found.push({ field, path: [...path, field.key], value });
      if (field.kind === "object") visit(field.shape, value, [...path, field.key]);
      if (field.kind === "list")
        asList(value).forEach((item, index) => visit(field.shape, item, [...path, field.key, index]));
    }
  };
  visit(shape, root, []);
  return found;
}

export function applies(shape: ObjectSchema, field: Field, object: JsonObject): boolean {
  if (!field.only) return true;
  const type = valueAt(object, [field.only.key]) ?? fieldOf(shape, field.only.key)?.default;
  return field.only.values.some((value) => value === type);
}

/** `size_over_life` as "Size over life". */
export function labelOf(key: string): string {
  const words = key === "uv" ? "UV" : key.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
