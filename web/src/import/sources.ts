/** The kinds of file that are converted, and how the files that they name are found. */
import { baseName, uniquePath } from "../model/paths";
import type { Files } from "../model/project";
import type { Absent } from "./types";

export const GLTF_TYPES = [".glb", ".gltf"];
/** Files that only another tool's effect or a model can use. */
const COMPANION_TYPES = [
  ".material",
  ".efkmodel",
  ".efkmat",
  ".efkcurve",
  ".tif",
  ".tiff",
  ".bin",
  ".mtl",
  ".webp",
];

export const hasExtension = (path: string, types: string[]) =>
  types.some((type) => path.toLowerCase().endsWith(type));
export const isGltfName = (path: string) => hasExtension(path, GLTF_TYPES);
export const isCompanionName = (path: string) => hasExtension(path, COMPANION_TYPES);
/** An Ogre material may be in a file of any name. */
export const isMaterialName = (path: string) => hasExtension(path, [".material"]);

export const stemOf = (path: string) => baseName(path).replace(/(?<=.)\.[^.]*$/, "");

const stepsFromEnd = (path: string) => path.toLowerCase().split("/").reverse();

/** The file of the same name, in any letter case, that shares the most folders with the end of `wanted`. Of
 * equals, it is the last. */
export function findNamesake(wanted: string, files: Files): Uint8Array | undefined {
  const steps = stepsFromEnd(wanted);
  let best: { shared: number; bytes?: Uint8Array } = { shared: 1 };
  for (const [path, bytes] of files) {
    const shared = [...stepsFromEnd(path), undefined].findIndex((step, at) => !step || step !== steps[at]);
    if (shared >= best.shared) best = { shared, bytes };
  }
  return best.bytes;
}

/** Those of `spare` that may be the absent files, by the paths at which the file at `main` will find them. */
export function standIns(main: string, absent: Absent[], spare: Files): Files {
  const folder = main.slice(0, main.lastIndexOf("/") + 1);
  const found = new Map<string, Uint8Array>();
  const lacksMaterial = absent.some(({ path }) => isMaterialName(path));
  for (const [path, bytes] of spare)
    if (lacksMaterial && isMaterialName(path))
      found.set(
        uniquePath(folder + baseName(path), (each) => found.has(each)),
        bytes,
      );
  for (const { path } of absent) {
    const bytes = findNamesake(path, spare);
    if (bytes) found.set(path, bytes);
  }
  return found;
}
