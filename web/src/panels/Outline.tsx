/** The effect's top-level lists, such as its emitters, and its files. */
import { ActionIcon } from "@mantine/core";
import {
  ArrowDown,
  ArrowUp,
  ClipboardPaste,
  Copy,
  Ellipsis,
  Eye,
  EyeOff,
  Focus,
  Pencil,
  Plus,
  Sparkles,
  Trash2,
  X,
} from "lucide-react";
import { memo, useState, type KeyboardEvent, type MouseEvent } from "react";
import { TextField } from "../controls/TextField";
import { insertItem, newObject, setAt } from "../model/edits";
import { asList, pathText, startsWith, valueAt, type Json, type Path } from "../model/json";
import { deleteItem, referencesTo } from "../model/references";
import { listOf } from "../model/notices";
import { itemName } from "../model/itemName";
import { fieldOf, labelOf, listsOf, type ListField } from "../model/schema";
import { canHide } from "../model/preview";
import { upOf } from "../model/initialValues";
import { change, changeList, offerUndo, rename, useEditor } from "../model/store";
import { toggleHidden, toggleSolo } from "../model/visibility";
import { IconButton } from "./IconButton";
import { openMenu } from "./PopupMenu";
import { pasteFromMenu } from "./tree/clipboard";
import { EmitterTree } from "./tree/EmitterTree";
import { runAndFocus } from "./tree/focus";

const PAGE = 100;
const { getState, setState } = useEditor;

function insert(list: ListField, at: number, item: Json): void {
  const { shape, value } = getState();
  changeList(insertItem(shape, value, list, at, item), list.key, at, (old) => (old < at ? old : old + 1));
}

function actionsOf(list: ListField, index: number) {
  const { shape, value } = getState();
  const items = asList(value[list.key]);
  const swap = (to: number) => {
    const placeOf = (old: number) => (old === index ? to : old === to ? index : old);
    const swapped = items.map((_, at) => items[placeOf(at)] ?? null);
    if (to >= 0 && to < items.length)
      changeList(setAt(shape, value, [list.key], swapped), list.key, to, placeOf);
  };
  return {
    duplicate: () => insert(list, index + 1, items[index] ?? null),
    up: () => swap(index - 1),
    down: () => swap(index + 1),
    remove() {
      const placeOf = (old: number) => (old === index ? -1 : old > index ? old - 1 : old);
      const rest = deleteItem(shape, value, list.key, index);
      const referrers = referencesTo(shape, value, list.key, index).map(({ path: [key = "", at = 0] }) =>
        itemName(list.shape, valueAt(value, [key, at]), Number(at)),
      );
      if (changeList(rest, list.key, Math.min(index, items.length - 2), placeOf) && referrers.length > 0)
        offerUndo(`That also removed the links to it from ${listOf([...new Set(referrers)])}.`);
    },
    hide: () => canHide(list) && toggleHidden(list.key, index),
    solo: () => canHide(list) && toggleSolo(list.key, index),
  };
}

type Action = keyof ReturnType<typeof actionsOf>;
const SHORTCUTS: Record<string, Action | undefined> = {
  Delete: "remove",
  Backspace: "remove",
  d: "duplicate",
  h: "hide",
  s: "solo",
};
const ALT_SHORTCUTS: typeof SHORTCUTS = { ArrowUp: "up", ArrowDown: "down" };

const select = (selected: Path) => () => setState({ selected, focusedKey: undefined });

const Item = memo(function Item({ list, index, name }: { list: ListField; index: number; name: string }) {
  const path = [list.key, index];
  const current = useEditor(({ selected }) => startsWith(selected, path));
  const hidden = useEditor((editor) => editor.hidden.has(pathText(path)));
  const faulty = useEditor(({ problem }) => !!problem && startsWith(problem.path, path));
  const [renaming, setRenaming] = useState(false);
  const named = fieldOf(list.shape, "name") !== undefined;
  const run = (action: Action) => () => runAndFocus(() => actionsOf(list, index)[action]());
  const press = (event: KeyboardEvent) => {
    if (event.key === "F2") setRenaming(named);
    const action = (event.altKey ? ALT_SHORTCUTS : SHORTCUTS)[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    run(action)();
  };
  const showMenu = (event: MouseEvent) =>
    openMenu(event, [
      ...(named ? [{ label: "Rename", icon: Pencil, shortcut: "F2", run: () => setRenaming(true) }] : []),
      { label: "Duplicate", icon: Copy, shortcut: "D", run: run("duplicate") },
      { label: "Move up", icon: ArrowUp, shortcut: "Alt ↑", run: run("up") },
      { label: "Move down", icon: ArrowDown, shortcut: "Alt ↓", run: run("down") },
      { label: "Delete", icon: Trash2, shortcut: "Del", run: run("remove") },
    ]);

  if (renaming)
    return (
      <li>
        <TextField
          label="New name"
          value={name}
          whenDone
          autoFocus
          onChange={(to) => rename(list.key, index, to)}
          onDone={(byKey) => (byKey ? runAndFocus(() => setRenaming(false)) : setRenaming(false))}
        />
      </li>
    );
  return (
    <li
      className="item"
      data-hidden={hidden || undefined}
      data-faulty={faulty || undefined}
      onContextMenu={showMenu}
    >
      <button
        className="name"
        aria-current={current}
        tabIndex={current ? 0 : -1}
        onFocus={select(path)}
        onClick={select(path)}
        onDoubleClick={() => setRenaming(named)}
        onKeyDown={press}
      >
        {name}
      </button>
      <ActionIcon aria-label={`Actions for ${name}`} onClick={showMenu}>
        <Ellipsis />
      </ActionIcon>
      {canHide(list) && (
        <>
          <IconButton
            label={`Solo ${name}`}
            shortcut="S"
            icon={Focus}
            onClick={() => actionsOf(list, index).solo()}
          />
          <IconButton
            className="eye"
            label={`${hidden ? "Show" : "Hide"} ${name}`}
            shortcut="H"
            icon={hidden ? EyeOff : Eye}
            onClick={() => actionsOf(list, index).hide()}
          />
        </>
      )}
    </li>
  );
});

function List({ list, scroller }: { list: ListField; scroller: HTMLElement | null }) {
  const isTree = list.key === "emitters";
  const items = asList(useEditor((editor) => editor.value[list.key]));
  const [shown, setShown] = useState(PAGE);
  const add = () => {
    setShown(Math.max(shown, Math.min(items.length + 1, 10 * PAGE)));
    runAndFocus(() => insert(list, items.length, newObject(list.shape, upOf(getState().value))));
  };
  return (
    <section aria-label={labelOf(list.key)}>
      <header>
        <h3 title={list.help}>{labelOf(list.key)}</h3>
        {isTree && (
          <IconButton
            className="paste"
            label="Paste an emitter"
            shortcut="Ctrl V"
            icon={ClipboardPaste}
            onClick={() => void pasteFromMenu(undefined, false)}
          />
        )}
        <IconButton
          label={`Add ${list.shape.title}`}
          icon={Plus}
          disabled={items.length >= list.most}
          onClick={add}
        />
      </header>
      {isTree ? (
        <EmitterTree scroller={scroller} />
      ) : (
        <ul>
          {items.slice(0, shown).map((item, index) => (
            <Item key={index} list={list} index={index} name={itemName(list.shape, item, index)} />
          ))}
        </ul>
      )}
      {!isTree && items.length > shown && (
        <button className="name" onClick={() => setShown(shown + PAGE)}>
          {items.length - shown} more…
        </button>
      )}
    </section>
  );
}

function FileList() {
  const files = useEditor((editor) => editor.project.files);
  const remove = (path: string) => change({ files: new Map([...files].filter(([each]) => each !== path)) });
  return (
    <section aria-label="Files">
      <header>
        <h3>Files</h3>
      </header>
      <ul>
        {[...files.keys()].map((path) => (
          <li key={path} className="item">
            <span className="name" title={path}>
              {path}
            </span>
            <IconButton className="eye" label={`Remove ${path}`} icon={X} onClick={() => remove(path)} />
          </li>
        ))}
      </ul>
      {files.size === 0 && <p className="hint">Drop textures and meshes anywhere.</p>}
    </section>
  );
}

function step(event: KeyboardEvent<HTMLElement>): void {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const names = [...event.currentTarget.querySelectorAll<HTMLElement>("button.name, [role=treeitem]")];
  const at = names.indexOf(event.target as HTMLElement);
  if (!by || event.altKey || event.defaultPrevented || at < 0) return;
  event.preventDefault();
  names[at + by]?.focus();
}

export function Outline() {
  const shape = useEditor((editor) => editor.shape);
  const whole = useEditor((editor) => editor.selected.length === 0);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  return (
    <nav className="panel outline" aria-label="Outline" onKeyDown={step}>
      <div className="scroll" ref={setScroller}>
        <div className="item">
          <button
            className="name"
            aria-current={whole}
            tabIndex={whole ? 0 : -1}
            onFocus={select([])}
            onClick={select([])}
          >
            <Sparkles /> Effect
          </button>
        </div>
        {listsOf(shape).map((list) => (
          <List key={list.key} list={list} scroller={scroller} />
        ))}
        <FileList />
      </div>
    </nav>
  );
}
