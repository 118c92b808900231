/** What a row of the tree holds. */
import { TextInput } from "@mantine/core";
import { ChevronRight, Ellipsis, Eye, EyeOff, Focus, Plus, Share2, type LucideIcon } from "lucide-react";
import { memo, type MouseEvent } from "react";
import { linksBetween } from "../../model/emitters/attaching";
import { selectEmitter, toggleFolded } from "../../model/emitters/folding";
import type { TreeNode } from "../../model/emitters/hierarchy";
import { valueAt, type JsonObject } from "../../model/json";
import { rename } from "../../model/store";
import { toggleHidden, toggleSolo } from "../../model/visibility";
import { openMenu } from "../PopupMenu";
import { actionsOf, addChild, useRenaming } from "./actions";
import { runAndFocus } from "./focus";

/** Pixels for each level. A deep tree gets fewer, to leave room for its names. */
export const indentFor = (rows: Iterable<TreeNode>, room: number) =>
  Math.max(3, Math.min(14, Math.floor(room / Math.max(1, ...[...rows].map(({ level }) => level)))));

/** For the mouse. The keyboard folds with the arrows. */
export function FoldArrow({ node, folded }: { node: TreeNode; folded: boolean }) {
  const toggle = () => {
    selectEmitter(node.index);
    toggleFolded(node.index);
  };
  if (node.children.length === 0) return <span className="fold-arrow" />;
  return (
    <span
      className="fold-arrow"
      data-open={!folded}
      onClick={toggle}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <ChevronRight />
    </span>
  );
}

/** How a child is tied to its parent, in a word. */
export function tieOf(effect: JsonObject, { index, parent }: TreeNode): string {
  if (parent === undefined) return "";
  const on = linksBetween(effect, parent, index)[0]?.on;
  if (on === "death" || on === "collision") return on;
  const follows = ["position", "rotation", "scale"].some(
    (key) => valueAt(effect, ["emitters", index, "inherit", key]) === "always",
  );
  return follows ? "attached" : on === "along" ? "along" : "birth";
}

function NameField({ index, name }: { index: number; name: string }) {
  const finish = (typed: string) => {
    if (useRenaming.getState().id === undefined) return;
    useRenaming.setState({ id: undefined });
    if (typed !== name) rename("emitters", index, typed);
  };
  return (
    <TextInput
      aria-label="New name"
      defaultValue={name}
      autoFocus
      spellCheck={false}
      onFocus={({ target }) => target.select()}
      onBlur={({ target }) => finish(target.value)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Enter" || key === "Escape")
          runAndFocus(() => finish(key === "Enter" ? currentTarget.value : name));
      }}
    />
  );
}

interface Props {
  node: TreeNode;
  name: string;
  tie: string;
  /** The names of its parents, if it has several. */
  sharedBy: string;
  folded: boolean;
  hidden: boolean;
  current: boolean;
  renaming: boolean;
}

export const EmitterRow = memo(function EmitterRow(props: Props) {
  const { node, name, tie, sharedBy, folded, hidden, current, renaming } = props;
  const { index } = node;
  const button = (
    label: string,
    hint: string,
    Icon: LucideIcon,
    onClick: (event: MouseEvent) => void,
    className = "",
  ) => (
    <button
      className={`row-button ${className}`}
      aria-label={label}
      title={hint}
      tabIndex={current ? 0 : -1}
      onClick={onClick}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <Icon />
    </button>
  );
  const showMenu = (event: MouseEvent) => {
    event.currentTarget.closest<HTMLElement>("[role=treeitem]")?.focus();
    openMenu(event, ...actionsOf(node));
  };
  if (renaming) return <NameField {...{ index, name }} />;
  const verb = hidden ? "Show" : "Hide";
  return (
    <>
      <FoldArrow {...{ node, folded }} />
      <span className="name" title={name}>
        {name}
      </span>
      {sharedBy && (
        <span className="shared" title={`A child of ${sharedBy}`}>
          <Share2 />
        </span>
      )}
      <small>{tie}</small>
      {button(`Add a child to ${name}`, "Add a child emitter (A)", Plus, () => addChild(index), "on-hover")}
      {button(`Actions for ${name}`, "Actions", Ellipsis, showMenu)}
      {button(
        `Solo ${name}`,
        "Solo (S). With Shift, without its children",
        Focus,
        ({ shiftKey }) => toggleSolo("emitters", index, shiftKey),
        "on-hover",
      )}
      {button(
        `${verb} ${name}`,
        `${verb} (H). With Shift, without its children`,
        hidden ? EyeOff : Eye,
        ({ shiftKey }) => toggleHidden("emitters", index, shiftKey),
        "eye",
      )}
    </>
  );
});
