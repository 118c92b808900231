/** Moves, adds and deletes emitters together with their subtrees. The tree's order is the file's, which is also the
 * order of drawing at equal depths. What cannot be done throws an Error that says why. */
import { setAt } from "../edits";
import { asList, type Json, type JsonObject } from "../json";
import { rewrite } from "../jsonText";
import { listOf, notify } from "../notices";
import type { Files } from "../project";
import type { ObjectSchema } from "../schema";
import { change, followItems, offerUndo, useEditor } from "../store";
import { reparent, unlink, type Edited } from "./attaching";
import { childrenOf, hierarchyOf, ownedSubtree, reachable, type TreeNode } from "./hierarchy";
import { emitterName } from "./keys";

/** In `effect`, each emitter still has its old index, and new ones come last. */
export interface Arrangement extends Edited {
  /** The indices of the emitters to keep, in their new order. */
  order: number[];
  select?: number;
  files?: Files;
}

/** A place in the tree: under `parent` or else at the top level, and above the sibling `before` or else last. */
export interface Place {
  parent?: number;
  before?: number;
}

/** The place just below a row, among its siblings. */
export function placeAfter(effect: JsonObject, node: TreeNode): Place {
  const siblings = childrenOf(hierarchyOf(effect), node.parent);
  return { parent: node.parent, before: siblings[siblings.findIndex(({ id }) => id === node.id) + 1]?.index };
}

/** The order of all the emitters, with `block` put at `place`. */
export function orderWith(effect: JsonObject, block: ReadonlySet<number>, { parent, before }: Place): number[] {
  const { emitters, children } = hierarchyOf(effect);
  const rest = [...emitters.keys()].filter((index) => !block.has(index));
  const family = parent === undefined ? undefined : reachable(children, parent);
  const at = rest.includes(before ?? -1)
    ? rest.indexOf(before ?? -1)
    : rest.findLastIndex((index) => !family || family.has(index)) + 1;
  return rest.toSpliced(at, 0, ...[...block].sort((a, b) => a - b));
}

export function moveEmitter(
  shape: ObjectSchema,
  effect: JsonObject,
  node: TreeNode,
  place: Place,
): Arrangement {
  const edited = reparent(shape, effect, node.index, node.parent, place.parent);
  const order = orderWith(edited.effect, ownedSubtree(hierarchyOf(effect), node.index), place);
  return { ...edited, order, select: node.index };
}

/** An emitter with several parents only leaves this row's parent. */
export function deleteEmitter(shape: ObjectSchema, given: JsonObject, node: TreeNode): Arrangement {
  const hierarchy = hierarchyOf(given);
  const all = [...hierarchy.emitters.keys()];
  const parents = hierarchy.parents[node.index] ?? [];
  if (parents.length > 1 && node.parent !== undefined)
    return { ...reparent(shape, given, node.index, node.parent), order: all, select: node.index };
  const gone = ownedSubtree(hierarchy, node.index);
  const descendants = [...gone].slice(1).map((index) => emitterName(shape, given, index));
  const siblings = childrenOf(hierarchy, node.parent);
  const at = siblings.findIndex(({ id }) => id === node.id);
  return {
    effect: parents.reduce((effect, parent) => unlink(shape, effect, parent, node.index), given),
    remarks: descendants.length > 0 ? [`That also deleted ${listOf(descendants)}.`] : [],
    order: all.filter((index) => !gone.has(index)),
    select: (siblings[at + 1] ?? siblings[at - 1])?.index ?? node.parent,
  };
}

/** Makes the arrangement one step of undo. Returns false, and tells the user why, if it cannot be made. */
export function arrange(how: (shape: ObjectSchema, effect: JsonObject) => Arrangement): boolean {
  const editor = useEditor.getState();
  const { shape, value, project } = editor;
  let arrangement: Arrangement;
  try {
    if (editor.broken) throw new Error("Nothing was changed: fix the error in the JSON first.");
    arrangement = how(shape, value);
  } catch (refusal) {
    notify((refusal as Error).message, "bad");
    return false;
  }
  const { effect, order, select = -1, remarks, files = project.files } = arrangement;
  const emitters = asList(effect.emitters);
  const listing = (list: Json[]) => setAt(shape, effect, ["emitters"], list.length > 0 ? list : undefined);
  // The text keeps an emitter's layout through an edit or through a move, so these are two passes.
  const inPlace = listing(emitters.slice(0, asList(value.emitters).length));
  const moved = listing(order.map((index) => emitters[index] ?? null));
  const text = rewrite(rewrite(project.text, value, inPlace), inPlace, moved);
  change({ text, files }, undefined, {
    ...followItems(editor, (list, index) => (list === "emitters" ? order.indexOf(index) : index)),
    selected: order.includes(select) ? ["emitters", order.indexOf(select)] : [],
    focusedKey: undefined,
  });
  if (remarks.length > 0) offerUndo(remarks.join(" "));
  return true;
}
