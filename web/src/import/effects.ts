/** Opens a file as a new effect by converting it, and converts it again when more of its files arrive. */
import { parseObject } from "../model/json";
import { rewrite } from "../model/jsonText";
import { ask, dismissNotice, listOf, notify } from "../model/notices";
import { baseName, isAssetName } from "../model/paths";
import { newProject, sameBytes, type Files } from "../model/project";
import { change, isUnsaved, offerUndo, openProject, useEditor } from "../model/store";
import { merge } from "./merge";
import { findNamesake, hasExtension, isCompanionName, isMaterialName, standIns, stemOf } from "./sources";
import { runJob, useImporting } from "./state";
import type { Converted, Job, Origin } from "./types";

const { getState } = useEditor;

/** The files of earlier drops that were no part of an effect. */
function spareFiles(): Files {
  const { project, pendingFiles } = getState();
  const unplaced = [...project.unplaced].flatMap(([key, given]) => {
    const bytes = project.files.get(key);
    return bytes ? [[given, bytes] as const] : [];
  });
  return new Map([...unplaced, ...useImporting.getState().kept, ...pendingFiles]);
}

const asFileName = (text: string) => text.replace(/[/\\:*?"<>|\p{Cc}]/gu, "_").slice(0, 100) || "imported";

export const jobFor = (path: string, files: Files): Job => ({
  path,
  files,
  spare: spareFiles(),
  prefix: asFileName(stemOf(path)),
});

function originOf({ path, prefix, effectName }: Job, converted: Converted): Origin {
  const { text, files, warnings, scale, sources, absent } = converted;
  return { path, prefix, effectName, files, warnings, scale, sources, absent, value: parseObject(text) ?? {} };
}

/** If so, an image that nothing names yet may be that material's. */
export const lacksMaterial = (origin: Origin | undefined) =>
  !!origin?.absent.some(({ path, label }) => label && isMaterialName(path));

/** An image that came early is of use once the material that names it arrives. Otherwise none is kept, so that
 * none can pass for a texture of the next effect. */
function filesToKeep({ absent }: Origin, files: Files): Files {
  const mayNameMore = absent.some(({ path }) => hasExtension(path, [".material", ".mtl"]));
  return new Map([...files].filter(([path]) => mayNameMore && (isAssetName(path) || isCompanionName(path))));
}

/** What the user is asked for. */
export const wantedBy = (origin: Origin | undefined) =>
  (origin?.absent ?? []).flatMap(({ label }) => label ?? []);

export async function openConverted(path: string, files: Files): Promise<void> {
  let job = jobFor(path, files);
  let converted = await runJob(job);
  if (converted && converted.effectNames.length > 1) {
    const { effectNames: options } = converted;
    const text = `${baseName(path)} holds ${options.length} particle systems.`;
    const effectName = options[(await ask({ title: "Open which system?", text, options })) ?? -1];
    if (effectName === undefined) return;
    job = { ...job, effectName, prefix: asFileName(baseName(effectName)) };
    converted = await runJob(job);
  }
  if (!converted) return;
  const before = getState();
  const origin = originOf(job, converted);
  const project = { ...newProject(job.prefix, converted.text, converted.files), origin };
  useImporting.setState({
    kept: filesToKeep(origin, new Map([...job.spare, ...files])),
    reportFor: project.id,
  });
  // None of it is on the user's disk in this form.
  openProject(project, { name: project.name, text: "", files: new Map() });
  if (isUnsaved(before)) notify(`Your unsaved work on ${before.project.name} is kept under New.`);
  else dismissNotice();
}

/** Converts the open effect's source again, as one step of undo. Returns what it gave, unless it was given up. */
async function convertAgain(
  origin: Origin,
  changes: Partial<Job>,
  source?: string,
): Promise<Origin | undefined> {
  const { path, prefix, effectName, scale, sources } = origin;
  const job = { path, prefix, effectName, scale, files: sources, spare: spareFiles(), ...changes };
  const converted = await runJob(job);
  const { shape, project, value, broken } = getState();
  if (!converted || project.origin !== origin) return undefined;
  if (broken) throw new Error("Nothing was changed: fix the error in the JSON first.");
  const fresh = originOf(job, converted);
  const [merged, base] = merge(shape, origin, { value, files: project.files }, fresh);
  const text = rewrite(project.text, value, merged.value);
  change({ text, files: merged.files, origin: { ...fresh, ...base } }, source);
  return fresh;
}

export async function rescaleOrigin(scale: number): Promise<void> {
  const { origin } = getState().project;
  if (origin && scale !== origin.scale) await convertAgain(origin, { scale }, "import scale");
}

/** Those of the files that fill a gap of the open effect's source, or are new versions of its files. */
export function filesForOrigin(files: Files): Files {
  const { project, galleryOpen } = getState();
  const { origin } = project;
  if (!origin || galleryOpen) return new Map();
  const updated = [...origin.sources].flatMap(([path, old]) => {
    const bytes = path === origin.path ? undefined : findNamesake(path, files);
    return bytes && !sameBytes(bytes, old) ? [[path, bytes] as const] : [];
  });
  return new Map([...updated, ...standIns(origin.path, origin.absent, files)]);
}

/** `placed` has files by their paths among the sources. Those may name any of `others` in turn. */
export async function supplyOrigin(placed: Files, others: Files = new Map()): Promise<void> {
  const { id, origin } = getState().project;
  if (!origin) return;
  const spare = new Map([...spareFiles(), ...others]);
  const after = await convertAgain(origin, { files: new Map([...origin.sources, ...placed]), spare });
  if (!after) return;
  useImporting.setState({ kept: filesToKeep(after, spare), reportFor: id });
  const used = [...after.sources].filter(([path, bytes]) => !sameBytes(origin.sources.get(path), bytes));
  const names = listOf(used.map(([path]) => baseName(path)));
  offerUndo(`Converted ${baseName(origin.path)} again${names && `, with ${names}`}. Your edits are kept.`);
}
