/** What is being edited. The text is the truth: the controls change it, and are drawn from what it parses to. */
import { create } from "zustand";
import { fillReferences, setAt } from "./edits";
import { asList, parseObject, pathText, valueAt, type Json, type JsonObject, type Path } from "./json";
import type { Problem } from "./problem";
import { newProject, type Project } from "./project";
import { rewrite } from "./rewrite";
import type { Shape } from "./schema";

/** What one step of undo brings back. */
interface Moment {
  project: Project;
  /** What the text last parsed to. */
  value: JsonObject;
  /** The text does not parse now. */
  broken: boolean;
  /** An item of a top-level list, or nothing for the effect itself. */
  selected: Path;
  /** The paths of items that are not shown. */
  hidden: ReadonlySet<string>;
}

export interface Editor extends Moment {
  shape: Shape;
  past: Moment[];
  future: Moment[];
  /** The text as it was last opened or saved. */
  savedText: string;
  problem?: Problem;
  /** The files that the loader last asked for. */
  wanted: string[];
  /** The key that the user last turned to. */
  attention?: Path;
  /** The gallery is open. */
  choosing: boolean;
  notice?: { text: string; bad: boolean };
}

const MOST_STEPS = 500;
const PAUSE_BETWEEN_STEPS = 1000;

export const useEditor = create<Editor>(() => ({
  shape: { title: "", fields: [] },
  project: newProject("untitled", '{"mote": 1}\n'),
  value: { mote: 1 },
  broken: false,
  selected: [],
  hidden: new Set(),
  past: [],
  future: [],
  savedText: '{"mote": 1}\n',
  wanted: [],
  choosing: false,
}));

const { getState, setState } = useEditor;

const momentOf = ({ project, value, broken, selected, hidden }: Moment): Moment => ({
  project,
  value,
  broken,
  selected,
  hidden,
});

/** The step that further changes may join: a drag is one step, and so is a burst of typing. */
let open: { source: string; at: number } | undefined;
let dragging = false;

export function setDragging(now: boolean): void {
  dragging = now;
  if (now) open = undefined;
}

/** `source` names the control. Without it, the change is a step of its own. */
export function change(changes: Partial<Project>, source?: string, rest: Partial<Moment> = {}): void {
  const before = getState();
  const project = { ...before.project, ...changes };
  const { text, files, name } = before.project;
  if (project.text === text && project.files === files && project.name === name) return;
  const at = performance.now();
  const joins = open && open.source === source && (dragging || at - open.at < PAUSE_BETWEEN_STEPS);
  open = source === undefined ? undefined : { source, at };
  const value = parseObject(project.text);
  const selected = value && valueAt(value, before.selected) === undefined ? [] : before.selected;
  const past = joins ? before.past : [...before.past.slice(-MOST_STEPS), momentOf(before)];
  setState({ project, value: value ?? before.value, broken: !value, selected, past, future: [], ...rest });
}

export function changeValue(value: JsonObject, source?: string, rest?: Partial<Moment>): void {
  const { project, value: before, broken } = getState();
  if (!broken) change({ text: rewrite(project.text, before, value) }, source, rest);
}

export function set(path: Path, value: Json | undefined): void {
  const { shape, value: root } = getState();
  const source = value === undefined || valueAt(root, path) === undefined ? undefined : pathText(path);
  changeValue(fillReferences(shape, setAt(shape, root, path, value)), source);
}

/** Changes a top-level list. `placeOf` gives each old item's new index, or -1 if it is gone. */
export function changeList(
  value: JsonObject,
  list: string,
  select: number,
  placeOf: (index: number) => number,
) {
  const before = getState();
  const hidden = new Set([...before.hidden].filter((path) => !path.startsWith(`${list}[`)));
  asList(before.value[list]).forEach((_, index) => {
    if (before.hidden.has(pathText([list, index])) && placeOf(index) >= 0)
      hidden.add(pathText([list, placeOf(index)]));
  });
  changeValue(value, undefined, { hidden, selected: select < 0 ? [] : [list, select] });
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const now = getState();
  const moment = now[from].at(-1);
  if (!moment) return;
  open = undefined;
  setState({ ...moment, [from]: now[from].slice(0, -1), [to]: [...now[to], momentOf(now)] });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

export function openProject(project: Project, savedText = project.text): void {
  const value = parseObject(project.text);
  const first = getState().shape.fields.find(
    (field) => field.kind === "list" && valueAt(value, [field.key, 0]),
  );
  open = undefined;
  setState({
    project,
    value: value ?? {},
    broken: !value,
    selected: first ? [first.key, 0] : [],
    hidden: new Set(),
    past: [],
    future: [],
    savedText,
    attention: undefined,
    choosing: false,
  });
}

export const tell = (text: string, bad = false) => setState({ notice: { text, bad } });
export const complain = (error: unknown) => tell(error instanceof Error ? error.message : String(error), true);
