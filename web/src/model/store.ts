/** The editor's state and undo history. The JSON text is the source of truth: the controls edit it, and show
 * its parsed value. */
import { create } from "zustand";
import { dependenciesOf } from "./dependencies";
import { updateStash, type StashedValue } from "./stash";
import { setAt } from "./edits";
import { moveItems, movesBetween, type Moves } from "./itemMoves";
import { parseObject, pathText, valueAt, type Json, type JsonObject, type Path } from "./json";
import { fillReferences, referencesTo, renameItem } from "./references";
import { dismissNotice, listOf, notify, useNotices } from "./notices";
import type { Problem } from "./loadError";
import { newProject, type Files, type Project } from "./project";
import { rewrite } from "./jsonText";
import { fieldAt, labelOf, type ObjectSchema } from "./schema";

/** What one step of undo brings back. */
interface Snapshot {
  project: Project;
  /** What the text last parsed to. */
  value: JsonObject;
  /** The text does not parse now. */
  broken: boolean;
  /** An item of a top-level list, or nothing for the effect itself. */
  selected: Path;
  stashed: readonly StashedValue[];
}

export type Saved = Pick<Project, "name" | "text" | "files">;

export interface Editor extends Snapshot {
  shape: ObjectSchema;
  past: Snapshot[];
  future: Snapshot[];
  /** The paths of items that are not shown. This belongs to the view, so undo leaves it alone. */
  hidden: ReadonlySet<string>;
  /** What the user has on disk, as far as the editor knows. */
  saved: Saved;
  problem?: Problem;
  /** The key whose control last had the focus. */
  focusedKey?: Path;
  /** The user has asked to see this problem in the JSON, which has not shown it yet. */
  problemToShow?: Problem;
  /** What is typed in "Find a key". */
  search: string;
  galleryOpen: boolean;
  /** Files that were dropped on the gallery, for the effect that is opened next. */
  pendingFiles: Files;
}

const MAX_UNDO_STEPS = 500;
const UNDO_MERGE_MS = 1000;
const EMPTY = newProject("untitled", '{"mote": 1}\n');

export const useEditor = create<Editor>(() => ({
  shape: { title: "", fields: [] },
  project: EMPTY,
  value: { mote: 1 },
  broken: false,
  selected: [],
  stashed: [],
  hidden: new Set(),
  past: [],
  future: [],
  saved: EMPTY,
  search: "",
  galleryOpen: false,
  pendingFiles: new Map(),
}));

const { getState, setState } = useEditor;

useEditor.subscribe((now, before) => {
  // A notice's button, such as Undo, is for the project as it was then.
  if (now.project !== before.project && useNotices.getState().notice?.action) dismissNotice();
  // A search is for the item that it was typed in.
  if (now.search && pathText(now.selected) !== pathText(before.selected)) setState({ search: "" });
});

export const dependencies = ({ shape, project }: Editor = getState()) => dependenciesOf(shape, project);

/** The files in use that were added or replaced in the editor. */
export const unsavedFiles = (editor: Editor) =>
  [...dependencies(editor).needed.keys()].filter((path) => {
    const bytes = editor.project.files.get(path);
    return bytes && bytes !== editor.saved.files.get(path);
  });

export function isUnsaved(editor: Editor): boolean {
  const { project, saved } = editor;
  return project.text !== saved.text || project.name !== saved.name || unsavedFiles(editor).length > 0;
}

const snapshotOf = ({ project, value, broken, selected, stashed }: Snapshot): Snapshot => ({
  project,
  value,
  broken,
  selected,
  stashed,
});

/** The undo step that further changes may join: a drag is one step, and so is a burst of typing. */
let openStep: { source: string; at: number } | undefined;
let dragging = false;

export function setDragging(now: boolean): void {
  dragging = now;
  if (now) openStep = undefined;
}

/** What is kept beside the text by an item's index must follow the item. */
export function followItems({ hidden, stashed }: Editor, moves: Moves): Pick<Editor, "hidden" | "stashed"> {
  return {
    hidden: moveItems(hidden, moves),
    stashed: stashed.flatMap((each) => {
      const [list, index] = each.cause;
      if (typeof index !== "number") return [each];
      const place = moves(String(list), index);
      return place < 0 ? [] : [{ ...each, cause: each.cause.with(1, place) }];
    }),
  };
}

/** `source` names the control. Without it, the change is a step of its own. */
export function change(changes: Partial<Project>, source?: string, rest: Partial<Editor> = {}): void {
  const before = getState();
  const project = { ...before.project, ...changes };
  const { text, files, name } = before.project;
  if (project.text === text && project.files === files && project.name === name) return;
  const at = performance.now();
  const joins = openStep && openStep.source === source && (dragging || at - openStep.at < UNDO_MERGE_MS);
  openStep = source === undefined ? undefined : { source, at };
  const parsed = parseObject(project.text);
  const value = parsed ?? before.value;
  setState({
    project,
    value,
    broken: !parsed,
    selected: valueAt(value, before.selected) === undefined ? [] : before.selected,
    past: joins ? before.past : [...before.past.slice(-MAX_UNDO_STEPS), snapshotOf(before)],
    future: [],
    ...followItems(before, movesBetween(before.value, value)),
    ...rest,
  });
}

/** Returns false, and tells the user, if the text cannot take a change. */
export function changeValue(value: JsonObject, source?: string, rest?: Partial<Editor>): boolean {
  const { project, value: before, broken } = getState();
  if (broken) notify("Nothing was changed: fix the error in the JSON first.", "bad");
  else change({ text: rewrite(project.text, before, value) }, source, rest);
  return !broken;
}

/** For an edit that has done more than the user asked. */
export const offerUndo = (text: string) => notify(text, "warning", { label: "Undo", run: undo });

export function set(path: Path, value: Json | undefined): void {
  const { shape, value: root, stashed: remembered } = getState();
  const [list, index, key] = path;
  if (
    key === "name" &&
    value === undefined &&
    referencesTo(shape, root, String(list), Number(index)).length > 0
  ) {
    notify(
      "The name stays, because a sub-emitter finds this emitter by it. Remove that sub-emitter first.",
      "bad",
    );
    return;
  }
  const source = value === undefined || valueAt(root, path) === undefined ? undefined : pathText(path);
  const edited = updateStash(shape, path, root, setAt(shape, root, path, value), remembered);
  const linked = fillReferences(shape, edited.value, path);
  if (!changeValue(linked, source, { stashed: edited.stashed })) return;
  const [gone, changed] = [true, false].map((isGone) =>
    edited.lost.filter((each) => (valueAt(linked, [...path.slice(0, -1), each]) === undefined) === isGone),
  );
  const say = (verb: string, keys: string[] = []) =>
    keys.length > 0 ? [`${verb} ${listOf(keys.map(labelOf), Infinity)}`] : [];
  const [holder, needs] = [path.slice(0, -1), fieldAt(shape, path)?.needs ?? []];
  const added = needs.filter(
    (each) =>
      valueAt(root, [...holder, each]) === undefined && valueAt(linked, [...holder, each]) !== undefined,
  );
  const effects = [...say("added", added), ...say("removed", gone), ...say("changed", changed)];
  if (effects.length > 0) offerUndo(`That also ${effects.join(", and ")}.`);
}

export function rename(list: string, index: number, name: string): void {
  const { shape, value } = getState();
  if (name === "") {
    notify("A name cannot be empty.", "bad");
    return;
  }
  const renamed = renameItem(shape, value, list, index, name);
  const given = valueAt(renamed, [list, index, "name"]);
  if (changeValue(renamed) && typeof given === "string" && given !== name)
    notify(`The name ${name} is taken, so this is ${given}.`, "warning");
}

/** Changes a top-level list. `placeOf` gives each old item's new index, or -1 if it is gone. */
export function changeList(
  value: JsonObject,
  list: string,
  select: number,
  placeOf: (index: number) => number,
) {
  const followed = followItems(getState(), (key, index) => (key === list ? placeOf(index) : index));
  return changeValue(value, undefined, { ...followed, selected: select < 0 ? [] : [list, select] });
}

function stepHistory(from: "past" | "future", to: "past" | "future"): void {
  const now = getState();
  const snapshot = now[from].at(-1);
  if (!snapshot) return;
  openStep = undefined;
  const hidden = moveItems(now.hidden, movesBetween(now.value, snapshot.value));
  setState({ ...snapshot, hidden, [from]: now[from].slice(0, -1), [to]: [...now[to], snapshotOf(now)] });
}

export const undo = () => stepHistory("past", "future");
export const redo = () => stepHistory("future", "past");

export function openProject(project: Project, saved: Saved = project): void {
  const value = parseObject(project.text);
  const first = getState().shape.fields.find(
    (field) => field.kind === "list" && valueAt(value, [field.key, 0]),
  );
  openStep = undefined;
  setState({
    project,
    value: value ?? {},
    broken: !value,
    selected: first ? [first.key, 0] : [],
    stashed: [],
    hidden: new Set(),
    past: [],
    future: [],
    saved,
    focusedKey: undefined,
    search: "",
    galleryOpen: false,
    pendingFiles: new Map(),
  });
}
