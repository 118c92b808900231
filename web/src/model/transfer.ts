/** Opening, saving and sharing. */
import type { FileWithPath } from "file-selector";
import {
  baseName,
  effectBytes,
  findFile,
  fromFragment,
  isEffectName,
  isImageName,
  keptAs,
  MOST_BYTES,
  projectFrom,
  toFragment,
  unzip,
  zip,
  type Files,
} from "./project";
import { fieldOf } from "./schema";
import { change, openProject, set, tell, useEditor } from "./store";

/** Longer links are cut short by mail and chat programs. */
const LONGEST_LINK = 32000;

/** One in a dropped folder has a path, from that folder. */
const pathOf = (file: File) => ((file as Partial<FileWithPath>).path ?? file.name).replace(/^\.?\//, "");

async function read(chosen: File[]): Promise<Files> {
  if (chosen.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES)
    throw new Error("Those files are larger than 512 MiB, the limit for one effect.");
  const each = chosen.map(async (file): Promise<[string, Uint8Array][]> => {
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      return /\.zip$/i.test(file.name) ? [...unzip(bytes)] : [[pathOf(file), bytes]];
    } catch (cause) {
      throw new Error(`${file.name} could not be read: ${(cause as Error).message}`, { cause });
    }
  });
  return new Map((await Promise.all(each)).flat());
}

/** Returns their paths. A new version of a file takes its place, if only one has that name. */
function keepFiles(added: Files): string[] {
  const { files } = useEditor.getState().project;
  const placed = [...added].map(([name, bytes]) => {
    const [path, another] = [...files.keys()].filter((each) => baseName(each) === name);
    return [path && !another ? path : name, bytes] as const;
  });
  change({ files: new Map([...files, ...placed]) });
  return placed.map(([path]) => path);
}

/** Adds a file for a key to name, and returns its path. */
export async function addFile(file: File): Promise<string> {
  return keepFiles(await read([file]))[0] ?? file.name;
}

/** A lone image that nothing asks for is meant for what is selected. */
function applyOrMention(paths: string[]): void {
  const { project, wanted, shape, selected, broken } = useEditor.getState();
  const unused = paths.filter((path) => !wanted.some((each) => keptAs(project, each) === path));
  const [first] = unused;
  if (first === undefined) return;
  const list = fieldOf(shape, selected[0]);
  const hasLook = list?.kind === "list" && fieldOf(list.shape, "look") && !broken;
  if (hasLook && paths.length === 1 && isImageName(first) && !project.text.includes('"host:'))
    set([...selected, "look", "texture"], first);
  else
    tell(
      `Added ${unused.length > 3 ? `${unused.length} files` : unused.join(", ")}. Each texture's picker lists the images.`,
    );
}

/** An effect among the files is opened, unless the one that is open asks for it. Others join the effect. */
export async function openFiles(chosen: File[]): Promise<void> {
  const files = await read(chosen);
  const { wanted } = useEditor.getState();
  const asked = (path: string) => wanted.some((each) => baseName(each) === baseName(path));
  const project = [...files.keys()].filter(isEffectName).every(asked) ? undefined : projectFrom(files);
  if (project) openProject(project);
  else if (files.size > 0) applyOrMention(keepFiles(files));
}

function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The loader stops at an error, so then any file may be in use. */
function filesInUse(): string[] {
  const { project, wanted, problem } = useEditor.getState();
  const found = new Set(wanted.map((path) => findFile(project, path)));
  const others = problem ? [...project.files].filter(([, bytes]) => !found.has(bytes)) : [];
  return [...wanted, ...others.map(([path]) => path)];
}

export function save(withFiles: boolean): void {
  const { project, problem } = useEditor.getState();
  const name = `${project.name}.${withFiles ? "zip" : "json"}`;
  download(name, withFiles ? zip(project, filesInUse()) : effectBytes(project));
  useEditor.setState({ savedText: project.text });
  tell(problem ? `Saved ${name}, but it has an error and will not load.` : `Saved ${name}`, !!problem);
}

export async function copyLink(): Promise<void> {
  const { project } = useEditor.getState();
  const paths = filesInUse();
  const whole = zip(project, paths);
  const fits = (whole.length * 4) / 3 <= LONGEST_LINK;
  const fragment = toFragment(fits ? whole : zip(project, []));
  if (fragment.length > LONGEST_LINK + 10)
    throw new Error("This effect is too large for a link. Save it instead.");
  await navigator.clipboard.writeText(new URL(fragment, location.href).href);
  tell(
    fits ? "Copied a link that holds the effect." : "Copied a link, without the textures: they are too large.",
    !fits,
  );
}

/** Opens the effect in the page's address, if it has one. A reload then finds the draft, not the link. */
export function openLink(): boolean {
  const fragment = location.hash;
  if (!fragment.startsWith("#effect=")) return false;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const project = fromFragment(fragment);
    if (!project) throw new Error("no effect");
    openProject(project);
    return true;
  } catch {
    tell("The link is damaged, or was cut short.", true);
    return false;
  }
}
