import { Splitter } from "@mantine/core";
import { useLocalStorage, useWindowEvent } from "@mantine/hooks";
import { fromEvent } from "file-selector";
import { useEffect, useState } from "react";
import { droppedImage } from "./controls/FileFields";
import { toggleCostTable, toggleOverdraw } from "./cost/meter";
import { ImportProgress } from "./import/ImportReport";
import { setMode, toggleHandles } from "./handles/state";
import { notifyError, useNotices } from "./model/notices";
import { openFiles } from "./model/opening";
import { saveJson, saveZip } from "./model/saving";
import { redo, setDragging, undo, useEditor } from "./model/store";
import { Gallery } from "./panels/Gallery";
import { Inspector } from "./panels/Inspector";
import { JsonPane } from "./panels/JsonPane";
import { Notice, Question } from "./panels/Notices";
import { Outline } from "./panels/Outline";
import { PopupMenu } from "./panels/PopupMenu";
import { restart, stepFrames, togglePause } from "./panels/Timeline";
import { Stage } from "./panels/timeline/Stage";
import { TopBar } from "./panels/TopBar";
import { Viewport } from "./panels/Viewport";
import { toggleBloom, toggleSceneMenu } from "./scene/SceneMenu";
import type { Player } from "./view/player";

type Actions = Record<string, (() => void) | undefined>;

const within = ({ target }: Event, selector: string) => target instanceof Element && target.closest(selector);

/** A text field holds what is typed until it loses the focus. */
function finishTyping(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement)) return;
  field.blur();
  field.focus();
}

function shortcut(event: KeyboardEvent, player: Player): (() => void) | undefined {
  const hasDialog = useEditor.getState().galleryOpen || useNotices.getState().question;
  if (event.defaultPrevented || event.altKey || hasDialog) return undefined;
  const key = event.key.toLowerCase();
  const commands: Actions = {
    z: event.shiftKey ? redo : undo,
    y: redo,
    s() {
      finishTyping();
      (event.shiftKey ? saveZip : saveJson)();
    },
  };
  if (event.ctrlKey || event.metaKey) return commands[key];
  if (within(event, "input, textarea, select, [contenteditable], [role=menu]")) return undefined;
  const plain: Actions = {
    " ": within(event, "button:not([aria-current], .handle)") ? undefined : togglePause,
    g: toggleSceneMenu,
    b: toggleBloom,
    o: toggleOverdraw,
    p: toggleCostTable,
    r: restart,
    ",": () => stepFrames(-1),
    ".": () => stepFrames(1),
    f: () => player.aim("framing"),
    q: toggleHandles,
    w: () => setMode("move"),
    e: () => setMode("rotate"),
    t: () => setMode("scale"),
    "/": () => document.getElementById("find-key")?.focus(),
  };
  return plain[key];
}

/** Whether files are being held over the page. */
function useDrop(): boolean {
  const [over, setOver] = useState(false);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  useWindowEvent("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
    setOver(hasFiles(event));
  });
  useWindowEvent("dragleave", () => setOver(false));
  const drop = (event: DragEvent) => {
    setOver(false);
    // A texture's control takes an image for itself. Nothing else may, such as the JSON, which would paste it.
    if (!event.dataTransfer || !hasFiles(event)) return;
    if (within(event, ".texture") && droppedImage(event.dataTransfer)) return;
    event.preventDefault();
    event.stopPropagation();
    fromEvent(event)
      .then((dropped) => openFiles(dropped.filter((each) => each instanceof File)))
      .catch(notifyError);
  };
  useWindowEvent("drop", drop, { capture: true });
  return over;
}

/** A control that handles its own drags keeps the browser from moving the focus. It must still leave a list's
 * item or a curve's key, where Delete removes something. */
function blurDeletable({ target }: PointerEvent): void {
  const focused = document.activeElement;
  if (
    focused instanceof HTMLElement &&
    focused.matches(".name, .handle, .grip, [role=treeitem]") &&
    !focused.contains(target as Node)
  )
    focused.blur();
}

export function App({ player }: { player: Player }) {
  const [showJson, setShowJson] = useLocalStorage({
    key: "mote-json",
    defaultValue: innerWidth >= 1600,
    getInitialValueInEffect: false,
  });
  useEffect(
    () =>
      useEditor.subscribe(({ problemToShow }) => {
        if (problemToShow) setShowJson(true);
      }),
    [setShowJson],
  );
  const dropping = useDrop();
  useWindowEvent("pointerdown", () => setDragging(true), { capture: true });
  useWindowEvent("pointerdown", blurDeletable, { capture: true });
  useWindowEvent("pointerup", () => setDragging(false));
  useWindowEvent("pointercancel", () => setDragging(false));
  useWindowEvent("keydown", (event) => {
    const action = shortcut(event, player);
    if (action) event.preventDefault();
    action?.();
  });
  return (
    <div className="app" data-dropping={dropping || undefined}>
      <TopBar showJson={showJson} toggleJson={() => setShowJson(!showJson)} />
      <Splitter key={String(showJson)} className="panes" lineSize={1} withHandle={false}>
        <Splitter.Pane defaultSize="200px" min="140px">
          <Outline />
        </Splitter.Pane>
        <Splitter.Pane defaultSize={62} min={20}>
          <Stage>
            <Viewport player={player} />
          </Stage>
        </Splitter.Pane>
        <Splitter.Pane defaultSize="350px" min="320px">
          <Inspector />
        </Splitter.Pane>
        {showJson && (
          <Splitter.Pane defaultSize={38} min={10}>
            <JsonPane />
          </Splitter.Pane>
        )}
      </Splitter>
      <Gallery />
      <Question />
      <Notice />
      <PopupMenu />
      <ImportProgress />
    </div>
  );
}
