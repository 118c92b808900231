/** Work is kept in the browser as it is done. Each tab has a draft of its own, and goes back to it on a reload. */
import { createStore, delMany, entries, get, set } from "idb-keyval";
import type { Files, Project } from "./project";
import { openProject, tell, useEditor, type Editor } from "./store";

export interface Draft extends Omit<Project, "files"> {
  savedText: string;
  changedAt: number;
}

const drafts = createStore("mote-drafts", "drafts");
// Apart, so that an edit of the text does not write every texture again.
const draftFiles = createStore("mote-files", "files");
const THIS_TAB = "mote-draft";

export const deleteDrafts = (ids: string[]) => Promise.all([delMany(ids, drafts), delMany(ids, draftFiles)]);

/** Those with changes that were never saved, the latest first. Others are dropped after a week. */
export async function unsavedDrafts(): Promise<Draft[]> {
  const all = (await entries<string, Draft>(drafts)).map(([, draft]) => draft);
  const weekAgo = Date.now() - 7 * 24 * 3600 * 1000;
  const stale = all.filter((draft) => draft.text === draft.savedText && draft.changedAt < weekAgo);
  await deleteDrafts(stale.map((draft) => draft.id));
  return all.filter((draft) => draft.text !== draft.savedText).sort((a, b) => b.changedAt - a.changedAt);
}

export async function openDraft({ savedText, id, name, text, bom, lineEnd }: Draft): Promise<void> {
  const files = (await get<Files>(id, draftFiles)) ?? new Map<string, Uint8Array>();
  openProject({ id, name, text, bom, lineEnd, files }, savedText);
}

/** False if this tab has none. */
export async function reopenDraft(): Promise<boolean> {
  const draft = await get<Draft>(sessionStorage.getItem(THIS_TAB) ?? "", drafts);
  if (draft) await openDraft(draft);
  return draft !== undefined;
}

async function keep({ project, savedText }: Editor, before: Project): Promise<void> {
  const { files, ...rest } = project;
  sessionStorage.setItem(THIS_TAB, project.id);
  await Promise.all([
    set(project.id, { ...rest, savedText, changedAt: Date.now() } satisfies Draft, drafts),
    files !== before.files && set(project.id, files, draftFiles),
  ]);
}

export function keepDrafts(): void {
  let writing = 0;
  let failed = false;
  useEditor.subscribe((now, before) => {
    if (now.project === before.project && now.savedText === before.savedText) return;
    writing++;
    keep(now, before.project)
      .catch(() => {
        if (!failed) tell("This browser would not keep a draft, so save before you leave.", true);
        failed = true;
      })
      .finally(() => writing--);
  });
  addEventListener("beforeunload", (event) => {
    const { project, savedText } = useEditor.getState();
    if ((failed || writing > 0) && project.text !== savedText) event.preventDefault();
  });
}
