import { Button, Popover, TextInput } from "@mantine/core";
import {
  Braces,
  Download,
  FolderArchive,
  FolderInput,
  FolderOpen,
  Keyboard,
  LayoutGrid,
  Link,
  Redo2,
  Undo2,
} from "lucide-react";
import icon from "../icon.svg";
import { ImportReportButton } from "../import/ImportReport";
import { notifyError } from "../model/notices";
import { openFiles } from "../model/opening";
import { copyLink, saveJson, saveZip } from "../model/saving";
import { change, isUnsaved, redo, undo, useEditor } from "../model/store";
import { FileChooser } from "./FileChooser";
import { IconButton } from "./IconButton";

const SHORTCUTS = [
  ["Ctrl Z, Ctrl Y", "Undo, redo"],
  ["Ctrl S", "Save"],
  ["Space, R", "Pause, restart"],
  [", and .", "A frame back, a frame on"],
  ["F", "Frame the effect"],
  ["G, B", "The scene menu, bloom"],
  ["O, P", "Overdraw, the cost of each emitter"],
  ["/", "Find a key"],
  ["Drag, arrows", "In the view: orbit. With Shift, pan"],
  ["Wheel, + and -", "In the view: zoom"],
  ["W, E, T, Q", "Handles that move, rotate, scale; hide them"],
  ["Drag, arrows, Esc", "On a handle: move it, cancel. With Ctrl, snap"],
  ["F2, D, H, S, Del", "In the list: rename, duplicate, hide, solo, delete"],
  ["A, Alt and arrows", "On an emitter: add a child; move, attach or detach"],
  ["Ctrl C, X, V", "Copy, cut or paste an emitter with its children"],
  ["Arrows, I, Del", "On the timeline: move, insert a burst, remove"],
  ["Drag, ↑ and ↓", "On a number: change it. With Shift, faster"],
  ["Arrows, Del", "On a key of a curve or a gradient: move it, remove it"],
];

function Shortcuts() {
  return (
    <Popover position="bottom-end">
      <Popover.Target>
        <Button variant="subtle" color="gray" leftSection={<Keyboard />}>
          Keys
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <dl className="shortcuts">
          {SHORTCUTS.map(([keys, meaning]) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </Popover.Dropdown>
    </Popover>
  );
}

export function TopBar({ showJson, toggleJson }: { showJson: boolean; toggleJson: () => void }) {
  const name = useEditor((editor) => editor.project.name);
  const unsaved = useEditor(isUnsaved);
  const canUndo = useEditor((editor) => editor.past.length > 0);
  const canRedo = useEditor((editor) => editor.future.length > 0);
  const quiet = { variant: "subtle", color: "gray" };
  return (
    <header className="top-bar">
      <h1>
        <img src={icon} alt="" /> Mote
      </h1>
      <Button {...quiet} leftSection={<LayoutGrid />} onClick={() => useEditor.setState({ galleryOpen: true })}>
        New
      </Button>
      <FileChooser picks="files" onChoose={(files) => void openFiles(files)}>
        {(open) => (
          <Button {...quiet} leftSection={<FolderOpen />} onClick={open}>
            Open
          </Button>
        )}
      </FileChooser>
      <FileChooser picks="folder" onChoose={(files) => void openFiles(files)}>
        {(open) => <IconButton label="Open a folder" icon={FolderInput} onClick={open} />}
      </FileChooser>
      <IconButton label="Undo" shortcut="Ctrl Z" icon={Undo2} disabled={!canUndo} onClick={undo} />
      <IconButton label="Redo" shortcut="Ctrl Y" icon={Redo2} disabled={!canRedo} onClick={redo} />
      <div className="file-name">
        <TextInput
          aria-label="File name"
          spellCheck={false}
          value={name}
          rightSection=".json"
          rightSectionWidth={42}
          onChange={({ target }) => change({ name: target.value.replace(/[/\\:*?"<>|]/g, "") }, "name")}
          onBlur={() => change({ name: name.trim() || "untitled" }, "name")}
        />
        <small>{unsaved && "Unsaved"}</small>
      </div>
      <ImportReportButton />
      <Shortcuts />
      <Button {...quiet} leftSection={<Braces />} aria-pressed={showJson} onClick={toggleJson}>
        JSON
      </Button>
      <Button {...quiet} leftSection={<Link />} onClick={() => void copyLink().catch(notifyError)}>
        Copy link
      </Button>
      <Button leftSection={<FolderArchive />} onClick={saveZip}>
        Save with textures
      </Button>
      <Button variant="filled" leftSection={<Download />} onClick={saveJson}>
        Save
      </Button>
    </header>
  );
}
