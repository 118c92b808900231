/** Writes what a handle does into the file. */
import { beginDragStep } from "../model/dragStep";
import { setAt } from "../model/edits";
import { sameJson, valueAt, type JsonObject } from "../model/json";
import { fieldAt, type ObjectSchema } from "../model/schema";
import { changeValue, useEditor } from "../model/store";
import type { Edits } from "./part";

const { getState } = useEditor;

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

/** As `beginDragStep`, for a handle's edits. */
export function beginDrag(): (edits: Edits) => boolean {
  const write = beginDragStep();
  return (edits) => write((shape, effect) => applyEdits(shape, effect, edits));
}
