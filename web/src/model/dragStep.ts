/** Makes a drag one step of undo. */
import type { JsonObject } from "./json";
import { rewrite } from "./jsonText";
import type { ObjectSchema } from "./schema";
import { change, useEditor } from "./store";

const { getState, setState } = useEditor;

/** Returns a function that replaces the drag's edit so far. Each edit starts from the effect as it is now, so one
 * that changes nothing leaves the file and its history as they were. The function returns false once something
 * else has changed the file. */
export function beginDragStep(): (edit: (shape: ObjectSchema, effect: JsonObject) => JsonObject) => boolean {
  const { shape, project, value, past, future, stashed } = getState();
  let written = project;
  return (edit) => {
    const now = getState();
    if (now.project !== written) return false;
    const text = rewrite(project.text, value, edit(shape, value));
    if (text !== project.text) change({ text }, undefined, written === project ? {} : { past: now.past });
    else if (written !== project) setState({ project, value, past, future, stashed });
    written = getState().project;
    return true;
  };
}
