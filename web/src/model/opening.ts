/** Files and links that come in: each is opened, or joins the effect that is open. */
import type { FileWithPath } from "file-selector";
import { lacksMaterial, openConverted, rescaleOrigin, supplyOrigin } from "../import/effects";
import { applyModel, putOnSelectedEmitter } from "../import/models";
import { foreignEffects, isConvertible, receiveOthers } from "../import/receiving";
import { isGltfName } from "../import/sources";
import { toolNames } from "../import/state";
import { unzip } from "./archive";
import { dependenciesOf, FILE_KINDS, isNameOf, parseFile, type FileKind } from "./dependencies";
import { asObject, valueAt } from "./json";
import { mainEffects, projectFrom, projectFromLink, withoutUnusable } from "./loading";
import { ask, notifyError, dismissNotice, dismissQuestion, listOf, notify, useNotices } from "./notices";
import {
  baseName,
  uniquePath,
  hasKnownType,
  isAssetName,
  isImageName,
  isJsonName,
  isMeshName,
  resolvePath,
} from "./paths";
import {
  bestPlacements,
  placeFiles,
  replacedBy,
  splitDrop,
  unplacedFiles,
  type ChoosePlacement,
  type Placement,
} from "./placement";
import { effectBytes, MAX_BYTES, sameBytes, type Files, type Project } from "./project";
import { fieldOf, type ObjectSchema } from "./schema";
import { change, dependencies, isUnsaved, offerUndo, openProject, set, undo, useEditor } from "./store";

const { getState, setState } = useEditor;

/** One in a dropped or chosen folder has a path, from that folder. */
const pathOf = (file: File) =>
  ((file as Partial<FileWithPath>).path ?? (file.webkitRelativePath || file.name)).replace(/^\.?\//, "");

const isZipName = (path: string) => /\.zip$/i.test(path);
const sizeOf = (files: File[]) => files.reduce((sum, file) => sum + file.size, 0);

async function read(chosen: File[]): Promise<Files> {
  // A folder may also hold large files that no effect uses.
  const isUseful = ({ name }: File) => hasKnownType(name) || isConvertible(name);
  const kept = sizeOf(chosen) > MAX_BYTES ? chosen.filter(isUseful) : chosen;
  if (sizeOf(kept) > MAX_BYTES || (kept.length === 0 && chosen.length > 0))
    throw new Error("Those files are larger than 512 MiB, the limit for one effect.");
  const each = kept.map(async (file): Promise<[string, Uint8Array][]> => {
    try {
      const [path, bytes] = [pathOf(file), new Uint8Array(await file.arrayBuffer())];
      return isZipName(path) && !path.includes("/") ? [...unzip(bytes)] : [[path, bytes]];
    } catch (cause) {
      throw new Error(`${file.name} could not be read: ${(cause as Error).message}`, { cause });
    }
  });
  return new Map((await Promise.all(each)).flat());
}

const askWhere: ChoosePlacement = async (project, { name }, placements) => {
  const describe = (placement: Placement) => {
    const replaced = replacedBy(project, placement);
    return replaced.length > 0 ? `Replace ${listOf(replaced)}` : `Use as ${listOf(placement.matches)}`;
  };
  const gaps = (placement: Placement) => placement.matches.filter((path) => !project.files.has(path)).length;
  const ranked = placements.toSorted((a, b) => gaps(b) - gaps(a));
  const option = await ask({
    title: `Where does ${name} belong?`,
    text: "A browser does not tell which folder it came from.",
    options: [...ranked.map(describe), "Only add it to the files"],
  });
  return ranked[option ?? -1];
};

/** A child that was dropped before its parent was opened as an effect. The parent can still take it. */
async function withOpenChild(shape: ObjectSchema, parent: Project): Promise<Project> {
  const { project: open, galleryOpen } = getState();
  const [path, another] = dependenciesOf(shape, parent).missing.filter(
    (each) => baseName(each) === `${open.name}.json`,
  );
  if (galleryOpen || path === undefined || another !== undefined) return parent;
  const option = await ask({
    title: `${parent.name}.json needs ${path}`,
    text: `Is that the ${open.name}.json that you have open?`,
    options: ["Yes, use it", "No, that is another effect"],
  });
  if (option !== 0) return parent;
  const own = [...open.files].filter(([key]) => dependencies().needed.has(key));
  const files = new Map([
    ...own.map(([key, bytes]) => [resolvePath(path, key), bytes] as const),
    [path, effectBytes(open)],
    ...parent.files,
  ]);
  const joined = { ...parent, files };
  return (await placeFiles(shape, joined, unplacedFiles(shape, open), askWhere))[0];
}

async function openAmong(files: Files, effects: string[]): Promise<void> {
  const { shape, pendingFiles } = getState();
  const text = "These files hold several effects.";
  const options = [...effects, ...foreignEffects(files)];
  const option = options.length > 1 ? await ask({ title: "Open which effect?", text, options }) : 0;
  const main = options[option ?? -1];
  if (main === undefined) return;
  if (!effects.includes(main)) return openConverted(main, files);
  const opened = withoutUnusable(
    shape,
    await projectFrom(shape, new Map([...pendingFiles, ...files]), main, askWhere),
  );
  const before = getState();
  const suppliesMissing = dependencies().missing.some((path) => opened.files.has(path));
  // The open effect's own folder completes it, and its edits stay.
  if (suppliesMissing && opened.name === before.saved.name && opened.text === before.saved.text) {
    commit({ ...before.project, files: new Map([...opened.files, ...before.project.files]) }, []);
    return;
  }
  openProject(await withOpenChild(shape, opened));
  if (isUnsaved(before)) notify(`Your unsaved work on ${before.project.name} is kept under New.`);
}

/** Makes `after` the project, and tells the user what has become of the files. */
function commit(after: Project, unplaced: string[]): void {
  const { shape, project, saved } = getState();
  const { needed } = dependenciesOf(shape, after);
  const arrived = [...after.files].filter(
    ([path, bytes]) => needed.has(path) && project.files.get(path) !== bytes,
  );
  const filled = arrived.filter(([path]) => !project.files.has(path));
  const replaced = arrived.map(([path]) => path).filter((path) => project.files.has(path));
  // A file that the effect was waiting for comes from the user's disk, so there is nothing of it to save.
  const onDisk = new Map([...filled, ...saved.files]);
  for (const [path, bytes] of filled) if (sameBytes(onDisk.get(path), bytes)) onDisk.set(path, bytes);
  change({ files: after.files, unplaced: after.unplaced }, undefined, { saved: { ...saved, files: onDisk } });
  const text = [
    filled.length > 0 && `Added ${listOf(filled.map(([path]) => path))}.`,
    replaced.length > 0 && `Replaced ${listOf(replaced)}.`,
    unplaced.length > 0 && `Added ${listOf(unplaced)} to the files, though no key names that yet.`,
  ].filter(Boolean);
  if (replaced.length > 0) offerUndo(text.join(" "));
  else notify(text.join(" ") || "The effect has those files already.");
}

function unsupportedFilesError(paths: string[]): Error {
  const names = listOf(paths.map(baseName));
  const rule = paths.every(isJsonName)
    ? 'A Mote effect has the key "mote".'
    : `The editor takes the effects of ${listOf(["Mote", ...toolNames()], Infinity)}; OBJ and glTF models; ` +
      "fonts; and PNG, JPEG, TGA, BMP and DDS images.";
  return new Error(`Not opened: ${names}. ${rule}`);
}

/** Draws the selected emitter's particles as this mesh. Only the keys that suit any mesh stay. */
function showMesh(model: string, dropped: Files): void {
  const { value, selected } = getState();
  const path = [...selected, "look", "mesh"];
  const kept = Object.entries(asObject(valueAt(value, path))).filter(([key]) =>
    ["sides", "facing"].includes(key),
  );
  dismissNotice();
  set(path, { type: "model", model, ...Object.fromEntries(kept) });
  if (useNotices.getState().notice) return; // of the keys that had to go
  const openInstead = async () => {
    // One step named the file, and the one before added it.
    undo();
    undo();
    await openConverted(model, dropped);
  };
  notify(`The emitter now draws ${model}.`, "good", {
    label: "Open it as a new effect instead",
    run: () => void enqueue(openInstead),
  });
}

/** Adds files to the open effect. A lone image or mesh that nothing asks for is meant for what is selected. */
async function addToProject(files: Files, choose = askWhere): Promise<void> {
  const { shape, project, selected, broken } = getState();
  const complete = dependencies().missing.length === 0;
  const [placed, spare] = await placeFiles(shape, project, files, choose);
  const after = withoutUnusable(shape, placed);
  const unplaced = spare.filter((path) => after.files.has(path));
  // A folder may hold all sorts, but a file that was picked by itself was meant.
  const refused = spare.filter((path) => !after.files.has(path) && !path.includes("/"));
  if (spare.length === files.size && unplaced.length === 0) throw unsupportedFilesError([...files.keys()]);
  commit(after, unplaced);
  if (refused.length > 0) throw unsupportedFilesError(refused);

  const list = fieldOf(shape, selected[0]);
  const hasLook = list?.kind === "list" && fieldOf(list.shape, "look") && !broken;
  const [lone] = unplaced.filter((path) => files.size === 1 && files.has(path));
  if (!lone || !hasLook || !complete) return;
  if (isMeshName(lone) && list.key === "emitters") showMesh(lone, files);
  if (!isImageName(lone) || project.text.includes('"host:') || lacksMaterial(project.origin)) return;
  dismissNotice();
  set([...selected, "look", "texture"], lone);
}

/** Effects that fill the place of a missing child join the open effect. Others are opened. */
async function receiveEffects(files: Files, effects: string[]): Promise<void> {
  const { shape, project, galleryOpen } = getState();
  const { needed } = dependencies();
  const mains = new Set(effects.map((path) => files.get(path)));
  const children = splitDrop(galleryOpen ? new Map() : files)
    .flatMap((dropped) => bestPlacements(shape, project, dropped))
    .flatMap((placement) =>
      placement.matches.filter((path) => needed.get(path) === "effect" && mains.has(placement.files.get(path))),
    );
  if (children.length === 0) return openAmong(files, effects);
  if (children.some((path) => !project.files.has(path))) return addToProject(files);
  const option = await ask({
    title: `Open ${listOf(effects)}?`,
    text: `${project.name}.json has a child of the same name.`,
    options: ["Open it", `Replace ${listOf(children)}`],
  });
  const agreed: ChoosePlacement = (now, dropped, placements) =>
    placements.length === 1 ? Promise.resolve(placements[0]) : askWhere(now, dropped, placements);
  if (option === 0) await openAmong(files, effects);
  if (option === 1) await addToProject(files, agreed);
}

async function receiveAssets(files: Files): Promise<void> {
  const { galleryOpen, pendingFiles } = getState();
  if (!galleryOpen) return addToProject(files);
  const usable = [...files].filter(([path]) => isAssetName(path));
  if (usable.length === 0) throw unsupportedFilesError([...files.keys()]);
  setState({ pendingFiles: new Map([...pendingFiles, ...usable]) });
  notify(`Kept ${listOf(usable.map(([path]) => path))} for the effect that you open next.`);
}

async function receive(files: Files): Promise<void> {
  const effects = mainEffects(getState().shape, files);
  if (files.size === 0) throw new Error("There are no files in that.");
  await (effects.length > 0 ? receiveEffects(files, effects) : receiveOthers(files, receiveAssets));
}

let queue = Promise.resolve();

/** Runs one at a time, since each depends on what the one before has added. Errors become notices. */
function enqueue(task: () => Promise<void>): Promise<void> {
  dismissQuestion();
  return (queue = queue.then(task).catch(notifyError));
}

export const openFiles = (chosen: File[]) => enqueue(async () => receive(await read(chosen)));

/** Adds files to the open effect. */
export const addFiles = (files: Files) =>
  enqueue(() => (files.size > 0 ? addToProject(files) : Promise.resolve()));

function checkKind(name: string, bytes: Uint8Array, kind: FileKind): void {
  const isRightKind = kind === "effect" ? "mote" in parseFile(bytes) : isNameOf(kind, name);
  if (!isRightKind) throw new Error(`${name} is not ${FILE_KINDS[kind].description}.`);
}

async function readOne(file: File): Promise<Uint8Array> {
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is larger than 512 MiB, the limit for one effect.`);
  return new Uint8Array(await file.arrayBuffer());
}

async function bytesOf(file: File, kind: FileKind): Promise<Uint8Array> {
  const bytes = await readOne(file);
  checkKind(file.name, bytes, kind);
  return bytes;
}

async function putFile(path: string, bytes: Uint8Array): Promise<void> {
  const { shape, project } = getState();
  const [after] = await placeFiles(shape, project, new Map(), askWhere, new Map([[path, bytes]]));
  commit(after, []);
}

/** Supplies the file at a path that the effect names, whatever the file is called. */
export const supplyFile = (path: string, file: File) =>
  enqueue(async () => putFile(path, await bytesOf(file, dependencies().needed.get(path) ?? "image")));

/** Supplies a file that an import did not find at this path, whatever the file is called. */
export const supplyImport = (path: string, file: File) =>
  enqueue(async () => supplyOrigin(new Map([[path, await readOne(file)]])));

export const rescaleImport = (scale: number) => enqueue(() => rescaleOrigin(scale));

/** A file for the key that now names `current`. If their names are the same, it takes that path. Otherwise it
 * gets a path that no other file has, and `onNamed` is called with it. */
export const chooseFile = (file: File, kind: FileKind, current: string, onNamed: (path: string) => void) =>
  enqueue(async () => {
    if (kind === "mesh" && isGltfName(file.name))
      return applyModel(putOnSelectedEmitter, file.name, new Map([[file.name, await readOne(file)]]));
    const bytes = await bytesOf(file, kind);
    if (baseName(current) === file.name) return putFile(resolvePath("", current), bytes);
    const { files } = getState().project;
    const { needed } = dependencies();
    const path = uniquePath(file.name, (each) =>
      files.has(each) ? !sameBytes(files.get(each), bytes) : needed.has(each),
    );
    if (!files.has(path)) change({ files: new Map(files).set(path, bytes) });
    onNamed(path);
  });

/** Opens the effect in the page's address, if it has one. A reload then finds the draft, not the link. */
export function openLink(): boolean {
  const fragment = location.hash;
  if (!fragment.startsWith("#effect=")) return false;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    openProject(projectFromLink(getState().shape, fragment));
    return true;
  } catch {
    notify("The link is damaged, or was cut short.", "bad");
    return false;
  }
}
