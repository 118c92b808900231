/** Picks out of a drop what has to be converted, or belongs to something that was. */
import { ask, listOf, notify } from "../model/notices";
import { baseName, hasKnownType, isMeshName } from "../model/paths";
import { sameBytes, type Files } from "../model/project";
import { dependencies, useEditor } from "../model/store";
import { filesForOrigin, openConverted, supplyOrigin, wantedBy } from "./effects";
import { receiveModel, selectedEmitter } from "./models";
import { findNamesake, hasExtension, isCompanionName, isGltfName } from "./sources";
import { formatOf, useImporting } from "./state";
import { ConversionError } from "./types";

export const isConvertible = (path: string) => !!formatOf(path) || isGltfName(path) || isCompanionName(path);

export const foreignEffects = (files: Files) => [...files.keys()].filter(formatOf).sort();

/** Whether any of the files has the name of one of these paths of the open effect. */
function completesProject(files: Files, paths: Iterable<string>): boolean {
  return !useEditor.getState().galleryOpen && [...paths].some((path) => findNamesake(path, files));
}

/** `complete` gives the files to the open effect, if it is missing some of them. */
async function chooseAmong(paths: string[], complete?: () => Promise<void>): Promise<string | undefined> {
  const { name } = useEditor.getState().project;
  const options = [...paths, ...(complete ? [`None: only add the files that ${name} is missing`] : [])];
  const text = paths.length > 1 ? "These files hold several effects." : "";
  const option = options.length > 1 ? await ask({ title: "Open which effect?", text, options }) : 0;
  if (option === paths.length) await complete?.();
  return paths[option ?? -1];
}

async function receiveForeign(files: Files, effects: string[], keep: () => Promise<void>): Promise<void> {
  const { origin } = useEditor.getState().project;
  const placed = filesForOrigin(files);
  const fillsGap = wantedBy(origin).length > 0 && [...placed.keys()].some((path) => !origin?.sources.has(path));
  // The open effect's own folder completes it, and its edits stay.
  if (fillsGap && effects.some((path) => sameBytes(files.get(path), origin?.sources.get(origin.path))))
    return supplyOrigin(placed, files);
  // An effect that was picked by itself was meant. One in a folder may only lie among the textures.
  const isIncidental = effects.every((path) => path.includes("/"));
  const supply = fillsGap
    ? () => supplyOrigin(placed, files)
    : completesProject(files, dependencies().missing)
      ? keep
      : undefined;
  const path = await chooseAmong(effects, isIncidental ? supply : undefined);
  if (path !== undefined) await openConverted(path, files);
}

/** libGDX's effects go by many extensions, so a file of an unknown type is judged by its contents. */
async function openedByContents(files: Files): Promise<boolean> {
  const [path, another] = [...files.keys()].filter(
    (each) => !each.includes("/") && !hasKnownType(each) && !isConvertible(each),
  );
  if (path === undefined || another !== undefined) return false;
  try {
    await openConverted(path, files);
    return true;
  } catch (error) {
    if (error instanceof ConversionError && error.failure.unsupported) return false;
    throw error;
  }
}

/** The models to offer. An OBJ file is not one if the open effect may be waiting for it, or takes it as it is. */
function modelsAmong(files: Files): string[] {
  const { missing, needed } = dependencies();
  const paths = [...files.keys()].sort();
  // Effekseer keeps each model beside its own copy of it, which is what its effects read.
  if (paths.some((path) => hasExtension(path, [".efkmodel"]))) return [];
  const [gltf, meshes] = [paths.filter(isGltfName), paths.filter(isMeshName)];
  if (gltf.length > 0)
    return completesProject(files, missing) ? gltf.filter((path) => !path.includes("/")) : gltf;
  const isAwaited = !useEditor.getState().galleryOpen && missing.length > 0;
  const isTaken = files.size === 1 && selectedEmitter() !== undefined;
  return meshes.length > 1 || isAwaited || isTaken || completesProject(files, needed.keys()) ? [] : meshes;
}

/** For a drop that holds no Mote effect. `keep` adds files that need no conversion to the editor. */
export async function receiveOthers(files: Files, keep: (files: Files) => Promise<void>): Promise<void> {
  const { waiting } = useImporting.getState();
  const companions = [...files].filter(([path]) => isCompanionName(path));
  const keepAll = async () => {
    const rest = [...files].filter(([path]) => !isCompanionName(path));
    useImporting.setState({ kept: new Map([...useImporting.getState().kept, ...companions]) });
    if (companions.length === 0 || rest.some(([path]) => hasKnownType(path))) return keep(new Map(rest));
    const names = listOf(companions.map(([path]) => baseName(path)));
    notify(`Kept ${names} for an effect or a model that you open next.`);
  };

  const effects = foreignEffects(files);
  if (effects.length > 0) return receiveForeign(files, effects, keepAll);
  const models = modelsAmong(files);
  if (models.length > 0) {
    const path = await chooseAmong(models);
    return path === undefined ? undefined : receiveModel(path, files, keepAll);
  }
  if (waiting?.needs.some((path) => findNamesake(path, files))) return waiting.resume(files);
  const placed = filesForOrigin(files);
  if (placed.size > 0) {
    await supplyOrigin(placed, files);
    return completesProject(files, dependencies().missing) ? keepAll() : undefined;
  }
  if (!(await openedByContents(files))) await keepAll();
}
