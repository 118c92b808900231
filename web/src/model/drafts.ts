/** Autosave to IndexedDB. Each tab has a draft of its own, and goes back to it on a reload. */
import { createStore, delMany, entries, get, set, setMany, update } from "idb-keyval";
import type { Origin } from "../import/types";
import { withFilesBySuffix } from "./loading";
import { notify } from "./notices";
import { randomId, type Files, type Project } from "./project";
import { isUnsaved, openProject, unsavedFiles, useEditor, type Editor } from "./store";

/** Drafts from release 0.1 lack the optional members. */
export interface Draft extends Omit<Project, "files" | "unplaced" | "origin"> {
  savedText: string;
  changedAt: number;
  /** Differs after each write, so that a tab can tell that another has written. */
  revision?: string;
  savedName?: string;
  unsavedFiles?: string[];
  unplaced?: Project["unplaced"];
}

const drafts = createStore("mote-drafts", "drafts");
// Apart, so that an edit of the text does not write every texture again.
const draftFiles = createStore("mote-files", "files");
const originKey = (id: string) => `${id}/origin`;
const THIS_TAB = "mote-draft";

/** The draft that this tab last read or wrote, with the project that it is for and the files that it holds. */
let current:
  (Pick<Draft, "id" | "revision"> & { projectId: string; files?: Files; origin?: Origin }) | undefined;

let queue: Promise<unknown> = Promise.resolve();

/** Runs the task after every write that this tab has begun. */
function enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = queue.then(task);
  queue = result.catch(() => undefined);
  return result;
}

const remove = (ids: string[]) =>
  Promise.all([delMany(ids, drafts), delMany([...ids, ...ids.map(originKey)], draftFiles)]);

/** Returns whether it was the draft of what is open. */
export const discardDraft = (id: string) =>
  enqueue(async () => {
    await remove([id]);
    return current?.id === id;
  });

const hasChanges = ({ text, savedText, name, savedName = name, unsavedFiles: files = [] }: Draft) =>
  text !== savedText || name !== savedName || files.length > 0;

/** The drafts with changes that were never saved, the latest first. Others are dropped after a week. */
export const unsavedDrafts = (): Promise<Draft[]> =>
  enqueue(async () => {
    const all = (await entries<string, Draft>(drafts)).map(([, draft]) => draft);
    const weekAgo = Date.now() - 7 * 24 * 3600 * 1000;
    const stale = all.filter(
      (draft) => !hasChanges(draft) && draft.changedAt < weekAgo && draft.id !== current?.id,
    );
    await remove(stale.map((draft) => draft.id));
    return all.filter(hasChanges).sort((a, b) => b.changedAt - a.changedAt);
  });

/** Set while a draft is put in the editor, which is no reason to write it. */
let restoring = false;

/** False if there is no such draft. */
export const openDraft = (id: string): Promise<boolean> =>
  enqueue(async () => {
    const [draft, files = new Map<string, Uint8Array>(), origin] = await Promise.all([
      get<Draft>(id, drafts),
      get<Files>(id, draftFiles),
      get<Origin>(originKey(id), draftFiles),
    ]);
    if (!draft) return false;
    const { name, text, bom, lineEnd, revision, modelWarnings, unplaced = new Map<string, string>() } = draft;
    const stored = { id: randomId(), name, text, bom, lineEnd, files, unplaced, origin, modelWarnings };
    const project = revision === undefined ? withFilesBySuffix(useEditor.getState().shape, stored) : stored;
    const savedFiles = new Map([...project.files].filter(([path]) => !draft.unsavedFiles?.includes(path)));
    current = { id, revision, projectId: project.id, files, origin };
    sessionStorage.setItem(THIS_TAB, id);
    restoring = true;
    openProject(project, { name: draft.savedName ?? name, text: draft.savedText, files: savedFiles });
    restoring = false;
    return true;
  });

export const reopenDraft = () => openDraft(sessionStorage.getItem(THIS_TAB) ?? "");

/** Writes over the draft only if it is still as this tab left it. The test and the write are one transaction. */
async function overwrite(draft: Draft, revision: string | undefined): Promise<boolean> {
  const conflict = new Error("another tab has changed or discarded the draft");
  const replace = (stored: Draft | undefined) => {
    if (!stored || stored.revision !== revision) throw conflict;
    return draft;
  };
  try {
    await update(draft.id, replace, drafts);
    return true;
  } catch (error) {
    if (error === conflict) return false;
    throw error;
  }
}

/** `tabs` gets the id of a draft that was written over. */
async function writeDraft(editor: Editor, tabs: BroadcastChannel): Promise<void> {
  const { files, origin, id: projectId, ...rest } = editor.project;
  const revision = randomId();
  const draftAs = (id: string): Draft => ({
    ...rest,
    id,
    revision,
    savedText: editor.saved.text,
    savedName: editor.saved.name,
    unsavedFiles: unsavedFiles(editor),
    changedAt: Date.now(),
  });
  if (current?.projectId === projectId && (await overwrite(draftAs(current.id), current.revision))) {
    current.revision = revision;
    tabs.postMessage(current.id);
  } else {
    const id = randomId();
    await set(id, draftAs(id), drafts);
    current = { id, revision, projectId };
    sessionStorage.setItem(THIS_TAB, id);
  }
  const written = new Map<string, unknown>();
  if (current.files !== files) written.set(current.id, files);
  if (current.origin !== origin) written.set(originKey(current.id), origin);
  if (written.size > 0) await setMany([...written], draftFiles);
  Object.assign(current, { files, origin });
}

export function startAutosave(): void {
  // The latest state of each project that is still to be written. A drag makes many, of which the last will do.
  const pending = new Map<string, Editor>();
  let writing = 0;
  let failed = false;
  const tabs = new BroadcastChannel("mote-drafts");
  const write = async (projectId: string) => {
    const latest = pending.get(projectId);
    if (!latest) return;
    pending.delete(projectId);
    await writeDraft(latest, tabs);
    failed = false;
  };
  const schedule = (now: Editor) => {
    pending.set(now.project.id, now);
    writing++;
    enqueue(() => write(now.project.id))
      .catch(() => {
        if (!failed) notify("This browser would not keep a draft, so save before you leave.", "bad");
        failed = true;
      })
      .finally(() => writing--);
  };
  useEditor.subscribe((now, before) => {
    if (!restoring && (now.project !== before.project || now.saved !== before.saved)) schedule(now);
  });
  // Another tab has written over this tab's draft. What is open here becomes a new draft, so a reload brings it
  // back.
  tabs.onmessage = ({ data }) => {
    if (data === current?.id) schedule(useEditor.getState());
  };
  addEventListener("beforeunload", (event) => {
    if ((failed || writing > 0) && isUnsaved(useEditor.getState())) event.preventDefault();
  });
}
