/** Writes what a handle does into the file. */
import { setAt } from "../model/edits";
import { sameJson, valueAt, type JsonObject } from "../model/json";
import { rewrite } from "../model/jsonText";
import { fieldAt, type ObjectSchema } from "../model/schema";
import { change, changeValue, useEditor } from "../model/store";
import type { Edits } from "./part";

const { getState, setState } = useEditor;

/** A key is not added only to hold its default. */
export function applyEdits(shape: ObjectSchema, root: JsonObject, edits: Edits): JsonObject {
  return edits.reduce((value, [path, to]) => {
    const before = valueAt(value, path) ?? fieldAt(shape, path)?.default;
    return sameJson(before, to) ? value : setAt(shape, value, path, to);
  }, root);
}

/** A run of key presses on one handle is one step of undo. */
export function applyNudge(edits: Edits, handle: string): void {
  const { shape, value } = getState();
  changeValue(applyEdits(shape, value, edits), handle);
}

/** Returns a function that replaces the drag's edits so far, which are all one step of undo. With no edits, the
 * file and its history are as they were. It returns false once something else has changed the file. */
export function beginDrag(): (edits: Edits) => boolean {
  const { shape, project, value, past, future, stashed } = getState();
  let written = project;
  return (edits) => {
    const now = getState();
    if (now.project !== written) return false;
    const text = rewrite(project.text, value, applyEdits(shape, value, edits));
    if (text !== project.text) change({ text }, undefined, written === project ? {} : { past: now.past });
    else if (written !== project) setState({ project, value, past, future, stashed });
    written = getState().project;
    return true;
  };
}
