/** File paths, resolved as the loader resolves them. */

const rootOf = (path: string) => /^(\/\/?|[a-z]:\/)?/i.exec(path)?.[0] ?? "";

export const isAbsolute = (path: string) => rootOf(path) !== "";
export const baseName = (path: string) => path.slice(path.search(/[^/\\]*$/));

export const IMAGE_TYPES = [".png", ".jpg", ".jpeg", ".tga", ".bmp", ".dds"];
export const FONT_TYPES = [".ttf", ".otf", ".ttc"];
export const MESH_TYPES = [".obj"];

const extensionOf = (path: string) => /\.[^./]*$/.exec(path)?.[0] ?? "";
export const isImageName = (path: string) => IMAGE_TYPES.includes(extensionOf(path).toLowerCase());
const isFontName = (path: string) => FONT_TYPES.includes(extensionOf(path).toLowerCase());
export const isMeshName = (path: string) => MESH_TYPES.includes(extensionOf(path).toLowerCase());
export const isJsonName = (path: string) => /\.json$/i.test(path);
export const isAssetName = (path: string) => isImageName(path) || isFontName(path) || isMeshName(path);
export const hasKnownType = (path: string) => isAssetName(path) || isJsonName(path);

/** The path of the file that the effect at `owner` calls `name`, with no "." and with ".." only at its start. */
export function resolvePath(owner: string, name: string): string {
  const slashed = name.replaceAll("\\", "/");
  const joined = isAbsolute(slashed) ? slashed : owner.slice(0, owner.lastIndexOf("/") + 1) + slashed;
  const root = rootOf(joined);
  const steps: string[] = [];
  for (const step of joined.slice(root.length).split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step === ".." ? root === "" : step !== "" && step !== ".") steps.push(step);
  }
  return root + steps.join("/");
}

/** What the effect at `owner` must call the file at `path`. */
export function relativePath(owner: string, path: string): string {
  const [folders, steps] = [owner.split("/").slice(0, -1), path.split("/")];
  const differs = folders.findIndex((folder, at) => folder !== steps[at]);
  const shared = differs < 0 ? folders.length : differs;
  return "../".repeat(folders.length - shared) + steps.slice(shared).join("/");
}

/** `fire.png`, or else `fire_2.png` and so on. */
export function uniquePath(wanted: string, isTaken: (path: string) => boolean): string {
  const extension = extensionOf(wanted);
  const stem = wanted.slice(0, wanted.length - extension.length);
  let path = wanted;
  for (let count = 2; isTaken(path); count++) path = `${stem}_${count}${extension}`;
  return path;
}
