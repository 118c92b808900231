/** An effect with its files, and the ways that it comes in and goes out. */
import { unzipSync, zipSync } from "fflate";

export type Files = ReadonlyMap<string, Uint8Array>;

export interface Project {
  id: string;
  /** Of its file, without ".json". */
  name: string;
  /** With no byte-order mark, and with "\n" for a line's end. `bom` and `lineEnd` put them back. */
  text: string;
  bom: boolean;
  lineEnd: string;
  /** Textures, fonts and children, by their path from the effect. */
  files: Files;
}

/** The loader's own limits, for the images and the effect files of one load. */
export const MOST_BYTES = 512 << 20;
const MOST_EFFECT_BYTES = 64 << 20;

export const baseName = (path: string) => path.slice(path.search(/[^/\\]*$/));
export const isEffectName = (path: string) => /\.json$/i.test(path);

export function newProject(name: string, text: string, files: Files = new Map()): Project {
  return {
    id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    name,
    text: text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"),
    bom: text.startsWith("\uFEFF"),
    lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n",
    files,
  };
}

export const isImageName = (path: string) => /\.(png|jpe?g|tga|bmp)$/i.test(path);

/** A browser does not tell where a file came from, so `fire.png` stands for `art/fire.png` too. */
export function keptAs({ files }: Project, path: string): string | undefined {
  const steps = path.split(/[/\\]/);
  return steps.map((_, at) => steps.slice(at).join("/")).find((end) => files.has(end));
}

export const findFile = (project: Project, path: string) => project.files.get(keptAs(project, path) ?? path);

export const effectBytes = ({ bom, text, lineEnd }: Project) =>
  new TextEncoder().encode((bom ? "\uFEFF" : "") + text.replaceAll("\n", lineEnd));

function decode(path: string, bytes: Uint8Array): string {
  if (bytes.length > MOST_EFFECT_BYTES)
    throw new Error(`${path} is larger than 64 MiB, the limit for an effect.`);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8. Save it as UTF-8 and open it again.`);
  }
}

function relativePath(from: string, to: string): string {
  const [folders, steps] = [from.split("/").slice(0, -1), to.split("/")];
  const shared = folders.findIndex((folder, at) => folder !== steps[at]);
  return shared < 0
    ? steps.slice(folders.length).join("/")
    : "../".repeat(folders.length - shared) + steps.slice(shared).join("/");
}

/** The effect among the files is the one that no other names. Without any, there is no project. */
export function projectFrom(files: Files): Project | undefined {
  const effects = [...files]
    .filter(([path]) => isEffectName(path))
    .map(([path, bytes]) => ({ path, text: decode(path, bytes) }));
  const isChild = (path: string) =>
    effects.some(
      (other) =>
        other.path !== path &&
        ['"', "/", "\\"].some((lead) => other.text.includes(`${lead}${baseName(path)}"`)),
    );
  const main = effects.find(({ path }) => !isChild(path)) ?? effects[0];
  if (!main) return undefined;
  const others = [...files].filter(([path]) => path !== main.path);
  const name = baseName(main.path).replace(/\.json$/i, "");
  return newProject(
    name,
    main.text,
    new Map(others.map(([path, bytes]) => [relativePath(main.path, path), bytes])),
  );
}

export function unzip(bytes: Uint8Array): Files {
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if ((total += originalSize) > MOST_BYTES) throw new Error("it holds more than 512 MiB");
    return !name.endsWith("/") && !name.startsWith("__MACOSX/");
  };
  return new Map(Object.entries(unzipSync(bytes, { filter })));
}

/** The effect, with each of `paths` where the effect looks for it. One that leads out of the effect's folder puts
 * the effect that many folders down. An absolute one cannot be kept, so that file goes beside the effect. */
export function zip(project: Project, paths: string[]): Uint8Array<ArrayBuffer> {
  const climbs = (path: string) => (/^(\.\.\/)*/.exec(path)?.[0].length ?? 0) / 3;
  const depth = Math.max(0, ...paths.map(climbs));
  const entries = new Map<string, Uint8Array>([
    [`${"effects/".repeat(depth)}${project.name}.json`, effectBytes(project)],
  ]);
  for (const path of paths) {
    const bytes = findFile(project, path);
    const place = /^(\/|\w:)/.test(path) ? baseName(path) : path.slice(3 * climbs(path));
    const entry = "effects/".repeat(depth - climbs(path)) + place;
    if (entries.has(entry)) throw new Error(`Two files would be saved as ${entry}. Rename the effect.`);
    if (bytes) entries.set(entry, bytes);
  }
  return zipSync(Object.fromEntries(entries), { level: 9 });
}

/** As the part of an address after its "#", which a browser never sends to the server. */
export function toFragment(zipped: Uint8Array): string {
  const base64 = btoa(Array.from(zipped, (byte) => String.fromCharCode(byte)).join(""));
  return `#effect=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export function fromFragment(fragment: string): Project | undefined {
  const base64 = fragment.replace("#effect=", "").replaceAll("-", "+").replaceAll("_", "/");
  return projectFrom(unzip(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))));
}
