/** What can be done to a row of the tree, by its menu or by a key. */
import {
  ArrowDown,
  ArrowUp,
  ClipboardCopy,
  ClipboardPaste,
  Copy,
  CornerDownRight,
  IndentDecrease,
  IndentIncrease,
  Pencil,
  Scissors,
  Trash2,
} from "lucide-react";
import type { KeyboardEvent } from "react";
import { create } from "zustand";
import { insertItem, newObject } from "../../model/edits";
import {
  arrange,
  deleteEmitter,
  moveEmitter,
  orderWith,
  placeAfter,
  type Place,
} from "../../model/emitters/arranging";
import { attach } from "../../model/emitters/attaching";
import { copyEmitter, pasteEmitters } from "../../model/emitters/copying";
import { childrenOf, hierarchyOf, mainNode, type TreeNode } from "../../model/emitters/hierarchy";
import { listAt } from "../../model/emitters/keys";
import { upOf } from "../../model/initialValues";
import { asList, type JsonObject } from "../../model/json";
import type { ObjectSchema } from "../../model/schema";
import { useEditor } from "../../model/store";
import { toggleHidden, toggleSolo } from "../../model/visibility";
import type { MenuEntry } from "../PopupMenu";
import { copyFromMenu, pasteFromMenu } from "./clipboard";
import { runAndFocus } from "./focus";

/** The id of the row whose name is being typed. */
export const useRenaming = create<{ id?: string }>(() => ({}));

const run = (how: Parameters<typeof arrange>[0]) => runAndFocus(() => arrange(how));

export const move = (node: TreeNode, place: Place) =>
  run((shape, effect) => moveEmitter(shape, effect, node, place));

function withChild(shape: ObjectSchema, effect: JsonObject, parent: number) {
  const list = listAt(shape, ["emitters"]);
  const index = asList(effect.emitters).length;
  if (index >= list.most) throw new Error(`An effect has at most ${list.most} emitters.`);
  const added = insertItem(shape, effect, list, index, newObject(list.shape, upOf(effect)));
  const linked = attach(shape, added, parent, index).effect;
  return { effect: linked, remarks: [], order: orderWith(linked, new Set([index]), { parent }), select: index };
}

export const addChild = (parent: number) => run((shape, effect) => withChild(shape, effect, parent));

/** In the menu's groups. An entry's `shortcut` is also what `pressKey` looks for. */
export function actionsOf(node: TreeNode): MenuEntry[][] {
  const { value, project } = useEditor.getState();
  const hierarchy = hierarchyOf(value);
  const { parent } = node;
  const siblings = childrenOf(hierarchy, parent);
  const at = siblings.findIndex(({ id }) => id === node.id);
  const [above, below, parentRow] = [siblings[at - 1], siblings[at + 1], mainNode(hierarchy, parent)];
  const entry = (label: string, icon: MenuEntry["icon"], shortcut: string, act: () => unknown) => ({
    ...{ label, icon, shortcut },
    run: () => void act(),
  });
  const moving = (label: string, icon: MenuEntry["icon"], shortcut: string, place?: Place) => ({
    ...entry(label, icon, shortcut, () => place && move(node, place)),
    disabled: !place,
  });
  const duplicate = () =>
    run((shape, effect) =>
      pasteEmitters(
        shape,
        effect,
        project,
        copyEmitter(shape, effect, project.files, node),
        placeAfter(effect, node),
      ),
    );
  return [
    [
      entry("Add a child emitter", CornerDownRight, "A", () => addChild(node.index)),
      entry("Rename", Pencil, "F2", () => useRenaming.setState({ id: node.id })),
      entry("Duplicate", Copy, "D", duplicate),
    ],
    [
      entry("Cut", Scissors, "Ctrl X", () => copyFromMenu(node, true)),
      entry("Copy", ClipboardCopy, "Ctrl C", () => copyFromMenu(node, false)),
      entry("Paste", ClipboardPaste, "Ctrl V", () => pasteFromMenu(node, false)),
      entry("Paste as a child", ClipboardPaste, "Ctrl Shift V", () => pasteFromMenu(node, true)),
    ],
    [
      moving("Move up", ArrowUp, "Alt ↑", above && { parent, before: above.index }),
      moving("Move down", ArrowDown, "Alt ↓", below && placeAfter(value, below)),
      moving("Attach to the one above", IndentIncrease, "Alt →", above && { parent: above.index }),
      moving("Detach", IndentDecrease, "Alt ←", parentRow && placeAfter(value, parentRow)),
    ],
    [entry("Delete", Trash2, "Del", () => run((shape, effect) => deleteEmitter(shape, effect, node)))],
  ];
}

const KEY_NAMES: Record<string, string | undefined> = {
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Delete: "Del",
  Backspace: "Del",
};

export function pressKey(event: KeyboardEvent, node: TreeNode): void {
  if (event.ctrlKey || event.metaKey) return;
  const pressed = (event.altKey ? "Alt " : "") + (KEY_NAMES[event.key] ?? event.key.toUpperCase());
  const toggle = { H: toggleHidden, S: toggleSolo }[pressed];
  const action = actionsOf(node)
    .flat()
    .find(({ shortcut }) => shortcut === pressed);
  if (toggle ?? action) event.preventDefault();
  toggle?.("emitters", node.index, event.shiftKey);
  action?.run();
}
