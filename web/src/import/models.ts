/** A model that is dropped: it becomes the selected emitter's mesh, or a new effect. */
import { insertItem, setAt } from "../model/edits";
import { asList, asObject, parseObject, valueAt, type JsonObject } from "../model/json";
import { rewrite } from "../model/jsonText";
import { ask, listOf, notify } from "../model/notices";
import { baseName, isMeshName, uniquePath } from "../model/paths";
import { sameBytes, type Files } from "../model/project";
import { listsOf } from "../model/schema";
import { change, dependencies, offerUndo, useEditor } from "../model/store";
import { jobFor, openConverted } from "./effects";
import { runJob, useImporting } from "./state";
import { ConversionError, type Converted } from "./types";

const { getState } = useEditor;

export function selectedEmitter(): number | undefined {
  const { selected, galleryOpen, broken } = getState();
  const [list, index] = selected;
  return list === "emitters" && typeof index === "number" && !galleryOpen && !broken ? index : undefined;
}

/** Adds the model's files under paths that no other file has. Returns all the files, and the model's emitters. */
function withFilesOf(converted: Converted): [Files, JsonObject[]] {
  const files = new Map(getState().project.files);
  const { needed } = dependencies();
  let { text } = converted;
  for (const [name, bytes] of converted.files) {
    const path = uniquePath(name, (each) =>
      files.has(each) ? !sameBytes(files.get(each), bytes) : needed.has(each),
    );
    if (!files.has(path)) files.set(path, bytes);
    text = text.replaceAll(JSON.stringify(name), () => JSON.stringify(path));
  }
  return [files, asList(parseObject(text)?.emitters).map(asObject)];
}

/** A model with no texture changes only the mesh, so that it can carry the emitter's own texture and blend. */
function withModel(root: JsonObject, index: number, [first, ...parts]: JsonObject[]): JsonObject {
  const { shape } = getState();
  const at = ["emitters", index];
  let value = root;
  const put = (path: (string | number)[], member: Parameters<typeof setAt>[3]) =>
    (value = setAt(shape, value, [...at, ...path], member));
  const look = asObject(first?.look);
  const isWhole = "texture" in look || parts.length > 0;
  const { sides, ...mesh } = asObject(look.mesh);
  const old = asObject(valueAt(root, [...at, "look", "mesh"]));
  put(["look", "mesh"], mesh);
  put(["look", "mesh", "sides"], isWhole ? sides : old.sides);
  put(["look", "mesh", "facing"], old.facing);
  for (const key of isWhole ? ["texture", "flipbook", "blend", "lit"] : []) put(["look", key], look[key]);

  const list = listsOf(shape).find(({ key }) => key === "emitters");
  for (const part of parts) {
    const count = asList(value.emitters).length;
    if (list) value = insertItem(shape, value, list, count, part);
    const link = { on: "birth", emitter: valueAt(value, ["emitters", count, "name"]) ?? "" };
    put(["sub_emitters"], [...asList(valueAt(value, [...at, "sub_emitters"])), link]);
  }
  return value;
}

export async function putOnSelectedEmitter(path: string, files: Files): Promise<void> {
  const { id } = getState().project;
  const converted = await runJob(jobFor(path, files));
  const { project, value } = getState();
  const [index, name] = [selectedEmitter(), baseName(path)];
  if (!converted) return;
  if (index === undefined || project.id !== id) throw new Error(`Select an emitter, and drop ${name} again.`);
  const [allFiles, emitters] = withFilesOf(converted);
  const warnings = converted.warnings.map((warning) => `${name}: ${warning}`);
  change({
    text: rewrite(project.text, value, withModel(value, index, emitters)),
    files: allFiles,
    modelWarnings: [...new Set([...(project.modelWarnings ?? []), ...warnings])],
  });
  if (warnings.length > 0) useImporting.setState({ reportFor: id });
  const parts = emitters.length > 1 ? " Its further textures each have an attached emitter." : "";
  offerUndo(`The emitter now draws ${name}.${parts}`);
}

type ModelHandler = (path: string, files: Files) => Promise<void>;

/** A model that lacks its geometry waits for it. */
export async function applyModel(handle: ModelHandler, path: string, files: Files): Promise<void> {
  useImporting.setState({ waiting: undefined });
  try {
    await handle(path, files);
  } catch (error) {
    const needs = error instanceof ConversionError ? error.failure.absent?.map((each) => each.path) : undefined;
    if (!needs) throw error;
    const resume = (more: Files) => applyModel(handle, path, new Map([...more, ...files]));
    useImporting.setState({ waiting: { needs, resume } });
    notify(`${baseName(path)} also needs ${listOf(needs.map(baseName))}. Drop that here too.`, "warning");
  }
}

/** Asks what the model is for, if there is a choice. `keep` adds an OBJ file as it is, for a key to name later. */
export async function receiveModel(path: string, files: Files, keep: () => Promise<void>): Promise<void> {
  const { value, galleryOpen } = getState();
  const index = selectedEmitter();
  const name = valueAt(value, ["emitters", index ?? -1, "name"]);
  const choices = new Map<string, ModelHandler>();
  if (index !== undefined)
    choices.set(
      `Use it as the mesh of ${typeof name === "string" ? name : "this emitter"}`,
      putOnSelectedEmitter,
    );
  choices.set("Open it as a new effect", openConverted);
  if (isMeshName(path))
    choices.set(galleryOpen ? "Keep it for the effect that I open next" : "Only add it to the files", keep);
  const question = { title: `What is ${baseName(path)} for?`, text: "", options: [...choices.keys()] };
  const handle = [...choices.values()][(choices.size > 1 ? await ask(question) : 0) ?? -1];
  if (handle) await applyModel(handle, path, files);
}
