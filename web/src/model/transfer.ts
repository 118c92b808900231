/** Opening, saving and sharing. */
import { effectBytes, findFile, fromFragment, isEffectName, MOST_BYTES } from "./project";
import { baseName, projectFrom, toFragment, unzip, zip, type Files } from "./project";
import { change, openProject, tell, useEditor } from "./store";

/** Longer links are cut short by mail and chat programs. */
const LONGEST_LINK = 32000;

async function read(chosen: File[]): Promise<Files> {
  if (chosen.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES)
    throw new Error("Those files are larger than 512 MiB, the limit for one effect.");
  const each = chosen.map(async (file): Promise<[string, Uint8Array][]> => {
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      return /\.zip$/i.test(file.name) ? [...unzip(bytes)] : [[file.name, bytes]];
    } catch (cause) {
      throw new Error(`${file.name} could not be read: ${(cause as Error).message}`, { cause });
    }
  });
  return new Map((await Promise.all(each)).flat());
}

function keepFiles(added: Files): void {
  const { files } = useEditor.getState().project;
  // A new version of a file takes its place, if only one has that name.
  const placeOf = (name: string) => {
    const [path, another] = [...files.keys()].filter((each) => baseName(each) === name);
    return path && !another ? path : name;
  };
  change({ files: new Map([...files, ...[...added].map(([name, bytes]) => [placeOf(name), bytes] as const)]) });
}

/** Adds a file for a key to name, and returns its path. */
export async function addFile(file: File): Promise<string> {
  keepFiles(await read([file]));
  return (
    [...useEditor.getState().project.files.keys()].find((path) => baseName(path) === file.name) ?? file.name
  );
}

/** An effect among the files is opened, unless the one that is open asks for it. Others join the effect. */
export async function openFiles(chosen: File[]): Promise<void> {
  const files = await read(chosen);
  const { wanted } = useEditor.getState();
  const asked = (path: string) => wanted.some((each) => baseName(each) === path);
  const effects = [...files.keys()].filter(isEffectName);
  const project = effects.every(asked) ? undefined : projectFrom(files);
  if (project) {
    openProject(project);
  } else if (files.size > 0) {
    keepFiles(files);
    const unused = [...files.keys()].filter((path) => !asked(path));
    if (unused.length > 0) tell(`Added ${unused.join(", ")}. Images are listed in each texture's picker.`);
  }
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
