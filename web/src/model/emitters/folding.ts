/** Which emitters are folded, in the tree and on the timeline alike. Undo leaves this alone. */
import { create } from "zustand";
import { moveItems, movesBetween } from "../itemMoves";
import { pathText } from "../json";
import { useEditor, type Editor } from "../store";
import { hierarchyOf, mainNode, type TreeNode } from "./hierarchy";

export const useFolding = create<{ folded: ReadonlySet<string> }>(() => ({ folded: new Set() }));

const pathOf = (index: number) => pathText(["emitters", index]);

export const isFolded = (folded: ReadonlySet<string>, node: TreeNode) => folded.has(pathOf(node.index));

export const foldOnly = (nodes: TreeNode[]) =>
  useFolding.setState({ folded: new Set(nodes.map(({ index }) => pathOf(index))) });

export function toggleFolded(index: number): void {
  const folded = new Set(useFolding.getState().folded);
  if (!folded.delete(pathOf(index))) folded.add(pathOf(index));
  useFolding.setState({ folded });
}

export const selectedEmitter = ({ selected: [list, index] }: Editor) =>
  list === "emitters" ? Number(index) : undefined;

export function selectEmitter(index: number): void {
  if (selectedEmitter(useEditor.getState()) !== index)
    useEditor.setState({ selected: ["emitters", index], focusedKey: undefined });
}

// Folds follow their emitters, and open to show the one that is selected.
useEditor.subscribe((now, before) => {
  const { folded } = useFolding.getState();
  if (folded.size === 0 || (now.value === before.value && now.selected === before.selected)) return;
  const isSameProject = now.project.id === before.project.id;
  const kept = new Set(isSameProject ? moveItems(folded, movesBetween(before.value, now.value)) : []);
  const hierarchy = hierarchyOf(now.value);
  const parentOf = (index?: number) => mainNode(hierarchy, index)?.parent;
  for (let above = parentOf(selectedEmitter(now)); above !== undefined; above = parentOf(above))
    kept.delete(pathOf(above));
  useFolding.setState({ folded: kept });
});
