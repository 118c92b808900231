/** The emitters, each under its parent. Headless Tree gives the roles, the arrow keys and the dragging. Only the
 * rows in sight are in the page. */
import {
  dragAndDropFeature,
  hotkeysCoreFeature,
  isOrderedDragTarget,
  keyboardDragAndDropFeature,
  syncDataLoaderFeature,
  type DragTarget,
  type FeatureImplementation,
  type ItemInstance,
  type TreeInstance,
} from "@headless-tree/core";
import { AssistiveTreeDescription, useTree } from "@headless-tree/react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useMemo, useState, type CSSProperties } from "react";
import type { Place } from "../../model/emitters/arranging";
import { foldOnly, isFolded, selectedEmitter, selectEmitter, useFolding } from "../../model/emitters/folding";
import {
  childrenOf,
  hierarchyOf,
  mainNode,
  reachable,
  type Hierarchy,
  type TreeNode,
} from "../../model/emitters/hierarchy";
import { emitterName } from "../../model/emitters/keys";
import { pathText, startsWith } from "../../model/json";
import { listOf } from "../../model/notices";
import { useEditor } from "../../model/store";
import { openMenu } from "../PopupMenu";
import { actionsOf, move, pressKey, useRenaming } from "./actions";
import { useClipboardKeys } from "./clipboard";
import { EmitterRow, indentFor, tieOf } from "./EmitterRow";

const ROW_HEIGHT = 26;
/** The tree's distance from the top of the outline, near enough for choosing the rows in sight. */
const TREE_TOP = 66;
const ROOT: TreeNode = { id: "root", index: -1, level: -1, isAlias: false, children: [] };

/** The package moves the focus on a timer, which can take it back from where a later key has put it. */
const ownFocusFeature: FeatureImplementation = { treeInstance: { updateDomFocus: () => undefined } };

function placeOf(hierarchy: Hierarchy, dragged: TreeNode, target: DragTarget<TreeNode>): Place {
  const parent = target.item.getId() === ROOT.id ? undefined : target.item.getItemData().index;
  const siblings = childrenOf(hierarchy, parent).filter(({ id }) => id !== dragged.id);
  return { parent, before: isOrderedDragTarget(target) ? siblings[target.insertionIndex]?.index : undefined };
}

/** At either end the arrow is left to the outline, which goes on to the next list. */
const canStep = (by: number) => (tree: TreeInstance<TreeNode>) =>
  !tree.getState().dnd && tree.getFocusedItem().getItemMeta().index + by in tree.getItems();

export function EmitterTree({ scroller }: { scroller: HTMLElement | null }) {
  const shape = useEditor((editor) => editor.shape);
  const value = useEditor((editor) => editor.value);
  const hidden = useEditor((editor) => editor.hidden);
  const problem = useEditor((editor) => editor.problem);
  const selected = useEditor(selectedEmitter);
  const folded = useFolding((folding) => folding.folded);
  const renaming = useRenaming(({ id }) => id);
  const hierarchy = hierarchyOf(value);
  const { nodes } = hierarchy;
  // Of the selected emitter's rows, the one that was chosen.
  const [chosenId, setChosenId] = useState("");
  const chosen = nodes.get(chosenId);
  const current = chosen && chosen.index === selected ? chosen : mainNode(hierarchy, selected);
  // The row under the pointer, while it is inside the subtree that is being dragged.
  const [refusing, setRefusing] = useState<TreeNode>();
  const branches = useMemo(() => [...nodes.values()].filter(({ children }) => children.length > 0), [nodes]);
  const expandedItems = useMemo(
    () => branches.filter((node) => !isFolded(folded, node)).map(({ id }) => id),
    [branches, folded],
  );
  const indent = indentFor(
    branches.flatMap(({ children }) => children),
    64,
  );
  const choose = (node: TreeNode) => {
    setChosenId(node.id);
    selectEmitter(node.index);
  };

  const tree: TreeInstance<TreeNode> = useTree<TreeNode>({
    features: [
      syncDataLoaderFeature,
      hotkeysCoreFeature,
      dragAndDropFeature,
      keyboardDragAndDropFeature,
      ownFocusFeature,
    ],
    rootItemId: ROOT.id,
    dataLoader: {
      getItem: (id) => nodes.get(id) ?? ROOT,
      getChildren: (id) =>
        (id === ROOT.id ? hierarchy.roots : (nodes.get(id)?.children ?? [])).map((each) => each.id),
    },
    getItemName: (item) =>
      item.getId() === ROOT.id ? "the effect" : emitterName(shape, value, item.getItemData().index),
    isItemFolder: (item) => item.getItemData().children.length > 0,
    // A new `expandedItems` makes the tree read its rows again.
    state: { expandedItems, focusedItem: current?.id ?? null },
    setExpandedItems(ids) {
      const open = new Set(typeof ids === "function" ? ids(expandedItems) : ids);
      foldOnly(branches.filter(({ id }) => !open.has(id)));
    },
    setFocusedItem(id) {
      const node = typeof id === "string" && !tree.getState().dnd ? nodes.get(id) : undefined;
      if (node) choose(node);
    },
    indent,
    canDrop: () => true,
    onDrop([item], target) {
      const node = item?.getItemData();
      // The tree goes on to focus the dropped row by its id, which the move changes.
      if (node) setTimeout(move, 0, node, placeOf(hierarchy, node, target));
    },
    // Firefox starts no drag without data.
    createForeignDragObject: () => ({ format: "application/x-mote-row", data: "row", effectAllowed: "move" }),
    hotkeys: {
      startDrag: { hotkey: "KeyM" },
      focusNextItem: { hotkey: "ArrowDown", isEnabled: canStep(1) },
      focusPreviousItem: { hotkey: "ArrowUp", isEnabled: canStep(-1) },
    },
  });
  const items = tree.getItems();
  const [dragged] = tree.getState().dnd?.draggedItems ?? [];

  // eslint-disable-next-line react-hooks/incompatible-library -- The build does not use React's compiler.
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT,
    scrollMargin: TREE_TOP,
    overscan: 6,
  });
  // The focus can go to the selected row and to either end, so those are always there.
  const currentAt = items.findIndex((item) => item.getId() === current?.id);
  const inSight = virtualizer.getVirtualItems().map(({ index }) => index);
  const shown = [...new Set([0, ...inSight, currentAt, items.length - 1])].sort((a, b) => a - b);

  useClipboardKeys(current);
  useEffect(() => {
    const row = tree.getElement()?.querySelector<HTMLElement>("[aria-current=true]");
    if (document.activeElement?.matches("[role=treeitem]")) row?.focus();
    row?.scrollIntoView({ block: "nearest" });
  }, [tree, current?.id]);

  const row = (item: ItemInstance<TreeNode>, at: number) => {
    const node = item.getItemData();
    const path = ["emitters", node.index];
    const parents = hierarchy.parents[node.index] ?? [];
    const isHidden = hidden.has(pathText(path));
    const isInsideDragged = () => {
      const top = dragged?.getItemData().index;
      return top !== undefined && top !== node.index && reachable(hierarchy.children, top).has(node.index);
    };
    return (
      <div
        {...item.getProps()}
        key={node.id}
        className="item"
        style={{ top: at * ROW_HEIGHT, "--inset": `${node.level * indent}px` } as CSSProperties}
        tabIndex={node === current ? 0 : -1}
        draggable={renaming !== node.id}
        aria-selected={node.index === selected}
        aria-current={node === current}
        data-alias={node.isAlias || undefined}
        data-hidden={isHidden || undefined}
        data-faulty={(problem && startsWith(problem.path, path)) || undefined}
        data-dragged={item === dragged || undefined}
        data-drop={
          refusing
            ? refusing === node
              ? "refused"
              : undefined
            : item.isUnorderedDragTarget()
              ? "into"
              : undefined
        }
        onClick={undefined}
        onFocus={({ target, currentTarget }) => target === currentTarget && choose(node)}
        onDoubleClick={() => useRenaming.setState({ id: node.id })}
        onContextMenu={(event) => renaming !== node.id && openMenu(event, ...actionsOf(node))}
        onKeyDown={(event) => !(event.target instanceof HTMLInputElement) && !dragged && pressKey(event, node)}
        onDragOverCapture={() => setRefusing(isInsideDragged() ? node : undefined)}
        onDragEndCapture={() => {
          // The move is refused, and says why.
          if (refusing) move(node, { parent: refusing.index });
          setRefusing(undefined);
        }}
      >
        <EmitterRow
          node={node}
          name={item.getItemName()}
          tie={tieOf(value, node)}
          sharedBy={parents.length > 1 ? listOf(parents.map((each) => emitterName(shape, value, each))) : ""}
          folded={!item.isExpanded()}
          hidden={isHidden}
          current={node === current}
          renaming={renaming === node.id}
        />
      </div>
    );
  };

  return (
    <>
      <div
        {...tree.getContainerProps("Emitters")}
        className="tree"
        style={{ height: items.length * ROW_HEIGHT, "--indent": `${indent}px` } as CSSProperties}
        onBlur={() => dragged && !refusing && tree.getState().assistiveDndState && tree.stopKeyboardDrag()}
      >
        {shown.map((at) => items[at] && row(items[at], at))}
        {!refusing && <div className="drop-line" style={tree.getDragLineStyle(-1, 12)} />}
      </div>
      <AssistiveTreeDescription tree={tree} />
    </>
  );
}
