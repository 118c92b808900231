/** Hiding and soloing, which affect only the view. */
import { hierarchyOf, reachable } from "./emitters/hierarchy";
import { asList, pathText } from "./json";
import { canHide } from "./preview";
import { listsOf } from "./schema";
import { useEditor } from "./store";

const { getState, setState } = useEditor;

/** The paths of an item and, for an emitter, of its descendants. */
function subtreeOf(list: string, index: number): string[] {
  const indices = list === "emitters" ? reachable(hierarchyOf(getState().value).children, index) : [index];
  return [...indices].map((each) => pathText([list, each]));
}

/** With `alone`, an emitter's descendants stay as they are. */
export function toggleHidden(list: string, index: number, alone = false): void {
  const hidden = new Set(getState().hidden);
  const path = pathText([list, index]);
  const hides = !hidden.has(path);
  for (const each of alone ? [path] : subtreeOf(list, index)) hidden[hides ? "add" : "delete"](each);
  setState({ hidden });
}

/** Hides all else. If that is so already, shows everything. */
export function toggleSolo(list: string, index: number, alone = false): void {
  const { shape, value, hidden } = getState();
  const shown = new Set(alone ? [pathText([list, index])] : subtreeOf(list, index));
  const others = listsOf(shape)
    .filter(canHide)
    .flatMap(({ key }) => asList(value[key]).map((_, at) => pathText([key, at])))
    .filter((path) => !shown.has(path));
  const isSolo = others.every((path) => hidden.has(path)) && ![...shown].some((path) => hidden.has(path));
  setState({ hidden: new Set(isSolo ? [] : others) });
}
