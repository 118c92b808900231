/** Copy, cut and paste of emitters. The keys go through the browser's own events, which need no permission. */
import { useWindowEvent } from "@mantine/hooks";
import { useRef } from "react";
import { arrange, deleteEmitter, placeAfter } from "../../model/emitters/arranging";
import { copyEmitter, fromClipboardText, pasteEmitters, toClipboardText } from "../../model/emitters/copying";
import { hierarchyOf, type TreeNode } from "../../model/emitters/hierarchy";
import { emitterName } from "../../model/emitters/keys";
import { notify, useNotices } from "../../model/notices";
import { useEditor } from "../../model/store";
import { runAndFocus } from "./focus";

function textOf(node: TreeNode): string {
  const { shape, value, project } = useEditor.getState();
  return toClipboardText(copyEmitter(shape, value, project.files, node));
}

function afterCopy(node: TreeNode, cuts: boolean): void {
  const { shape, value } = useEditor.getState();
  const what =
    emitterName(shape, value, node.index) +
    (hierarchyOf(value).children[node.index]?.length ? " and its children" : "");
  notify(`${cuts ? "Cut" : "Copied"} ${what}.`);
  if (cuts) runAndFocus(() => arrange((_, effect) => ({ ...deleteEmitter(shape, effect, node), remarks: [] })));
}

/** Below the row or under it. With no row, last at the top level. */
function paste(text: string, node: TreeNode | undefined, asChild: boolean): void {
  runAndFocus(() =>
    arrange((shape, effect) => {
      const place = !node ? {} : asChild ? { parent: node.index } : placeAfter(effect, node);
      return pasteEmitters(shape, effect, useEditor.getState().project, fromClipboardText(shape, text), place);
    }),
  );
}

const refused = (keys: string) =>
  notify(`The browser keeps the clipboard from this menu. Press ${keys}.`, "bad");

export async function copyFromMenu(node: TreeNode, cuts: boolean): Promise<void> {
  try {
    await navigator.clipboard.writeText(textOf(node));
    afterCopy(node, cuts);
  } catch {
    refused(cuts ? "Ctrl+X" : "Ctrl+C");
  }
}

export async function pasteFromMenu(node: TreeNode | undefined, asChild: boolean): Promise<void> {
  try {
    paste(await navigator.clipboard.readText(), node, asChild);
  } catch {
    refused(asChild ? "Ctrl+Shift+V" : "Ctrl+V");
  }
}

/** A text field and a dialog keep the clipboard's keys for themselves. */
function isForEmitters(): boolean {
  const isTyping = document.activeElement?.closest("input, textarea, [contenteditable]");
  return !isTyping && !useEditor.getState().galleryOpen && !useNotices.getState().question;
}

/** `node` is the selected row. */
export function useClipboardKeys(node: TreeNode | undefined): void {
  const withShift = useRef(false);
  useWindowEvent("keydown", ({ shiftKey, key }) => {
    withShift.current = shiftKey && key !== "Insert";
  });
  const copy = (event: ClipboardEvent) => {
    // From elsewhere, selected text comes first, and a stray Ctrl+X must not remove an emitter.
    const isElsewhere = !document.activeElement?.closest(".tree, .tracks");
    if (!node || !isForEmitters() || (isElsewhere && (event.type === "cut" || getSelection()?.toString())))
      return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", textOf(node));
    afterCopy(node, event.type === "cut");
  };
  useWindowEvent("copy", copy);
  useWindowEvent("cut", copy);
  useWindowEvent("paste", (event) => {
    if (!isForEmitters()) return;
    event.preventDefault();
    paste(event.clipboardData?.getData("text/plain") ?? "", node, withShift.current);
  });
}
