/** Copies an emitter with all that it needs: its subtree, its parameters and its files. On the clipboard that is the
 * text of an effect, so it passes between tabs, and the text of any other effect can be pasted too. */
import { strFromU8, strToU8 } from "fflate";
import { dependenciesOf, fileKeysIn, isOnDisk } from "../dependencies";
import { setAt } from "../edits";
import { namesIn, upOf } from "../initialValues";
import { asList, asObject, isObject, parseObject, replaceAt, type Json, type JsonObject } from "../json";
import { format } from "../jsonText";
import { resolvePath, uniquePath } from "../paths";
import { sameBytes, type Files, type Project } from "../project";
import { referencesIn } from "../references";
import type { ObjectSchema } from "../schema";
import { orderWith, type Arrangement, type Place } from "./arranging";
import { adopt, attach, linksBetween, madeIndependent, type Edited } from "./attaching";
import { hierarchyOf, reachable, type TreeNode } from "./hierarchy";
import { definedKeys, listAt, withKeys } from "./keys";

export interface Copied {
  /** Plays by itself. */
  effect: JsonObject;
  files: Files;
  /** If the top emitter was a child: its keys as such, and its parent's sub-emitters for it. */
  child?: { emitter: JsonObject; links: JsonObject[] };
}

const pathsIn = (shape: ObjectSchema, effect: JsonObject) =>
  fileKeysIn(shape, effect)
    .filter(isOnDisk)
    .map((key) => ({ at: key.at, path: resolvePath("", key.name) }));

/** The emitters, with the parameters of `source` that they name. */
function effectOf(shape: ObjectSchema, source: JsonObject, emitters: Json[]): JsonObject {
  const references = referencesIn(shape, { emitters }).filter(({ list }) => list === "parameters");
  const used = new Set<Json | undefined>(references.map(({ name }) => name));
  const parameters = asList(source.parameters).filter((each) => used.has(asObject(each).name));
  return definedKeys({
    mote: 1,
    up: source.up,
    emitters,
    parameters: parameters.length > 0 ? parameters : undefined,
  });
}

export function copyEmitter(
  shape: ObjectSchema,
  source: JsonObject,
  files: Files,
  { index, parent }: TreeNode,
): Copied {
  const { children, emitters } = hierarchyOf(source);
  const alone = parent === undefined ? source : madeIndependent(shape, source, parent, index);
  const subtree = reachable(children, index);
  const effect = effectOf(
    shape,
    source,
    asList(alone.emitters).filter((_, at) => subtree.has(at)),
  );
  const paths = new Set(pathsIn(shape, effect).map(({ path }) => path));
  return {
    effect,
    files: new Map([...files].filter(([path]) => paths.has(path))),
    child:
      parent === undefined
        ? undefined
        : { emitter: emitters[index] ?? {}, links: linksBetween(source, parent, index) },
  };
}

export function toClipboardText({ effect, files, child }: Copied): string {
  const encoded = [...files].map(([path, bytes]) => [path, btoa(strFromU8(bytes, true))] as const);
  const extras = definedKeys({ child, files: encoded.length > 0 ? Object.fromEntries(encoded) : undefined });
  return format(Object.keys(extras).length > 0 ? { ...effect, clipboard: extras } : effect);
}

export function fromClipboardText(shape: ObjectSchema, text: string): Copied {
  const parsed = parseObject(text.replace(/^\uFEFF/, "")) ?? {};
  const emitters = asList(parsed.emitters).filter(isObject);
  if (emitters.length === 0) throw new Error("The clipboard holds no emitter.");
  const { child, files } = asObject(parsed.clipboard);
  const decoded = Object.entries(asObject(files)).map(([path, base64]) => {
    if (typeof base64 !== "string" || base64.length % 4 !== 0 || /[^a-z\d+/=]/i.test(base64))
      throw new Error(`The clipboard's copy of ${path} is damaged.`);
    return [path, strToU8(atob(base64), true)] as const;
  });
  const { emitter, links } = asObject(child);
  return {
    effect: effectOf(shape, parsed, emitters),
    files: new Map(decoded),
    child: isObject(emitter) ? { emitter, links: asList(links).filter(isObject) } : undefined,
  };
}

/** Renames the items of `pasted[list]` whose names `effect` has, unless `isSame` says that one can stand for the
 * other. The keys that name them follow. */
function withFreeNames(
  shape: ObjectSchema,
  effect: JsonObject,
  pasted: JsonObject,
  list: string,
  isSame: (name: string, item: JsonObject) => boolean = () => false,
): JsonObject {
  const taken = new Set(namesIn(effect, list));
  const reserved = new Set(namesIn(pasted, list));
  const renamed = new Map<Json, string>();
  const items = asList(pasted[list]).map((each) => {
    const item = asObject(each);
    const old = item.name;
    if (typeof old !== "string") return item;
    const isFree = (name: string) =>
      taken.has(name) ? isSame(name, item) : name === old || !reserved.has(name);
    let name = old;
    for (let count = 2; !isFree(name); count++) name = `${old.replace(/_\d+$/, "")}_${count}`;
    taken.add(name);
    renamed.set(old, name);
    return { ...item, name };
  });
  return referencesIn(shape, pasted)
    .filter((reference) => reference.list === list)
    .reduce((result, { path, name }) => asObject(replaceAt(result, path, renamed.get(name) ?? name)), {
      ...pasted,
      [list]: items,
    });
}

/** A file that the project has is used again. Another one of the same name gets a new name. */
function withFiles(shape: ObjectSchema, project: Project, pasted: JsonObject, copied: Files) {
  const { needed } = dependenciesOf(shape, project);
  const files = new Map(project.files);
  let effect = pasted;
  for (const { at, path } of pathsIn(shape, pasted)) {
    const bytes = copied.get(path);
    if (!bytes) continue;
    const free = uniquePath(path, (each) =>
      files.has(each) ? !sameBytes(files.get(each), bytes) : needed.has(each),
    );
    if (!files.has(free)) files.set(free, bytes);
    if (free !== path) effect = asObject(replaceAt(effect, at, free));
  }
  return { effect, files: files.size > project.files.size ? files : project.files };
}

function append(shape: ObjectSchema, effect: JsonObject, list: string, items: Json[]): JsonObject {
  const all = [...asList(effect[list]), ...items];
  const { most } = listAt(shape, [list]);
  if (all.length > most)
    throw new Error(`An effect has at most ${most} ${list}, and that would make ${all.length}.`);
  return items.length > 0 ? setAt(shape, effect, [list], all) : effect;
}

/** A parameter that the effect has, by name and type, is shared. */
export function pasteEmitters(
  shape: ObjectSchema,
  target: JsonObject,
  project: Project,
  copied: Copied,
  place: Place,
): Arrangement {
  const { parent } = place;
  const roots = hierarchyOf(copied.effect).roots.map(({ index }) => index);
  const child = parent === undefined || roots.length > 1 ? undefined : copied.child;
  const source = child
    ? asObject(replaceAt(copied.effect, ["emitters", roots[0] ?? 0], child.emitter))
    : copied.effect;
  const own = new Map(asList(target.parameters).map((each) => [asObject(each).name, asObject(each)]));
  const isSameParameter = (name: string, { type = "number" }: JsonObject) =>
    own.has(name) && type === (own.get(name)?.type ?? "number");
  const named = withFreeNames(
    shape,
    target,
    withFreeNames(shape, target, source, "emitters"),
    "parameters",
    isSameParameter,
  );
  const { effect: pasted, files } = withFiles(shape, project, named, copied.files);

  const parameters = asList(pasted.parameters).filter((each) => !own.has(asObject(each).name));
  const first = asList(target.emitters).length;
  const joined = append(
    shape,
    append(shape, target, "parameters", parameters),
    "emitters",
    asList(pasted.emitters),
  );
  const turned = `It was made with ${upOf(source).toUpperCase()} up, so its directions may need turning.`;
  const start: Edited = { effect: joined, remarks: upOf(source) === upOf(target) ? [] : [turned] };
  const edited = roots.reduce(({ effect, remarks }, root): Edited => {
    if (parent === undefined) return { effect, remarks };
    const index = first + root;
    // Its position was in another place's terms, so it sits on the parent.
    const linked = child?.links.length
      ? adopt(shape, effect, parent, index, child.links)
      : attach(shape, withKeys(shape, effect, ["emitters", index], { position: undefined }), parent, index);
    return { effect: linked.effect, remarks: [...new Set([...remarks, ...linked.remarks])] };
  }, start);
  const block = new Set(asList(pasted.emitters).map((_, at) => first + at));
  return { ...edited, files, order: orderWith(edited.effect, block, place), select: first + (roots[0] ?? 0) };
}
