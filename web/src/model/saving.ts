/** Saving and sharing. */
import { bundle, toFragment, zip } from "./archive";
import { ask, notifyError, listOf, notify } from "./notices";
import { effectBytes } from "./project";
import { dependencies, unsavedFiles, useEditor } from "./store";

function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Sentences on what keeps the effect from loading. */
function loadWarnings(): string[] {
  const { problem } = useEditor.getState();
  const { missing } = dependencies();
  return [
    ...(problem && !problem.missingFile ? ["It has an error, and will not load."] : []),
    ...(missing.length > 0 ? [`It also needs ${listOf(missing)}, which the editor does not have.`] : []),
  ];
}

export function saveJson(): void {
  const editor = useEditor.getState();
  const { project, saved } = editor;
  const name = `${project.name}.json`;
  download(name, effectBytes(project));
  useEditor.setState({ saved: { ...project, files: saved.files } });
  const used = [...dependencies().needed.keys()].filter((path) => project.files.has(path));
  const unsaved = unsavedFiles(editor);
  const summary =
    used.length > 0
      ? `Saved ${name} alone. It loads only with ${listOf([...new Set([...unsaved, ...used])])}.`
      : `Saved ${name}.`;
  const tone = loadWarnings().length > 0 ? "bad" : used.length > 0 ? "warning" : "good";
  const action = used.length > 0 ? { label: "Save all as a zip", run: saveZip } : undefined;
  notify([summary, ...loadWarnings()].join(" "), tone, action);
}

export function saveZip(): void {
  const { shape, project } = useEditor.getState();
  const name = `${project.name}.zip`;
  try {
    const { entries, rewritten } = bundle(shape, project);
    download(name, zip(entries));
    useEditor.setState({ saved: project });
    const moved = rewritten.length > 0 ? [`It has a path of its own for ${listOf(rewritten)}.`] : [];
    notify(
      [`Saved ${name}.`, ...moved, ...loadWarnings()].join(" "),
      loadWarnings().length > 0 ? "bad" : "good",
    );
  } catch (error) {
    notifyError(error);
  }
}

export async function copyLink(): Promise<void> {
  const { shape, project } = useEditor.getState();
  const { fragment, leftOut } = toFragment(bundle(shape, project));
  const link = new URL(fragment, location.href).href;
  const absent = [...leftOut, ...dependencies().missing];
  const why = leftOut.length > 0 ? "It has no room for" : "It lacks";
  const note = absent.length > 0 ? `${why} ${listOf(absent)}, so it plays with placeholders.` : "";
  try {
    // A page that is not served over HTTPS has no clipboard, and a browser may refuse it to any page.
    await navigator.clipboard.writeText(link);
    notify(`Copied a link that holds the effect. ${note}`, note ? "warning" : "good");
  } catch {
    const text = `This browser does not let the page copy it for you. ${note}`;
    await ask({ title: "Copy this link", text, options: [], copy: link });
  }
}
