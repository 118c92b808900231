/** Where work starts: from nothing, a file, a draft or a gallery effect. */
import { Button, Modal } from "@mantine/core";
import { FilePlus, FolderInput, FolderOpen, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useThumbnail } from "../engine/thumbnails";
import { toolNames } from "../import/state";
import { discardDraft, openDraft, unsavedDrafts, type Draft } from "../model/drafts";
import { insertItem, newObject } from "../model/edits";
import { parseObject } from "../model/json";
import { listOf, notifyError, useNotices } from "../model/notices";
import { addFiles, openFiles } from "../model/opening";
import { baseName } from "../model/paths";
import { newProject } from "../model/project";
import { format } from "../model/jsonText";
import { labelOf, listsOf } from "../model/schema";
import { openProject, useEditor } from "../model/store";
import { FileChooser } from "./FileChooser";
import { IconButton } from "./IconButton";

const EFFECTS = import.meta.glob<string>("../../../effects/gallery/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

function startFrom(name: string, text: string): void {
  const project = newProject(name, text);
  openProject({ ...project, files: useEditor.getState().pendingFiles }, project);
}

/** With one emitter, so that there is something to see. */
export function startNewEffect(): void {
  const { shape } = useEditor.getState();
  const [list] = listsOf(shape);
  const empty = { mote: 1, preview: { background: "#0b0d14" } };
  const value = list ? insertItem(shape, empty, list, 0, newObject(list.shape, "y")) : empty;
  startFrom("untitled", `${format(value)}\n`);
}

function Card({ name, text }: { name: string; text: string }) {
  const address = useThumbnail({ text });
  const description = parseObject(text)?.description;
  return (
    <button
      title={typeof description === "string" ? description : undefined}
      onClick={() => startFrom(name, text)}
    >
      <span className="thumbnail">{address && <img src={address} alt="" />}</span>
      <span>{labelOf(name)}</span>
    </button>
  );
}

function Drafts() {
  const [drafts, setDrafts] = useState<Draft[]>([]);
  const list = () => unsavedDrafts().then(setDrafts);
  useEffect(() => void list().catch(notifyError), []);
  const discard = async ({ id, name }: Draft) => {
    if (!confirm(`Discard the unsaved changes to ${name}?`)) return;
    if (await discardDraft(id)) {
      startNewEffect();
      useEditor.setState({ galleryOpen: true });
    }
    await list();
  };
  const open = async ({ id, name }: Draft) => {
    const { pendingFiles } = useEditor.getState();
    if (await openDraft(id)) return addFiles(pendingFiles);
    await list();
    throw new Error(`Another tab has discarded ${name}.`);
  };
  if (drafts.length === 0) return null;
  return (
    <section aria-label="Unsaved work">
      <h3>Unsaved work</h3>
      <ul className="drafts">
        {drafts.map((draft) => (
          <li key={draft.id} className="item">
            <button className="name" onClick={() => void open(draft).catch(notifyError)}>
              {draft.name}{" "}
              <small>
                {new Date(draft.changedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </small>
            </button>
            <IconButton
              className="eye"
              label={`Discard ${draft.name}`}
              icon={Trash2}
              onClick={() => void discard(draft).catch(notifyError)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Gallery() {
  const opened = useEditor((editor) => editor.galleryOpen);
  const asking = useNotices(({ question }) => question !== undefined);
  return (
    <Modal
      className="gallery"
      title="Start an effect"
      size={1120}
      opened={opened}
      closeOnEscape={!asking}
      trapFocus={!asking}
      closeButtonProps={{ "aria-label": "Close" }}
      onClose={() => useEditor.setState({ galleryOpen: false, pendingFiles: new Map() })}
    >
      <div className="starts">
        <Button size="sm" variant="filled" leftSection={<FilePlus />} data-autofocus onClick={startNewEffect}>
          New effect
        </Button>
        <FileChooser picks="files" onChoose={(files) => void openFiles(files)}>
          {(open) => (
            <Button size="sm" leftSection={<FolderOpen />} onClick={open}>
              Open files
            </Button>
          )}
        </FileChooser>
        <FileChooser picks="folder" onChoose={(files) => void openFiles(files)}>
          {(open) => (
            <Button size="sm" leftSection={<FolderInput />} onClick={open}>
              Open a folder
            </Button>
          )}
        </FileChooser>
        <p className="hint">
          Or drop a model here, or an effect and its textures, from {listOf(["Mote", ...toolNames()], Infinity)}
          . Nothing leaves your browser.
        </p>
      </div>
      <Drafts />
      <section aria-label="Gallery">
        <h3>Gallery</h3>
        <div className="tiles">
          {Object.entries(EFFECTS).map(([path, text]) => (
            <Card key={path} name={baseName(path).replace(".json", "")} text={text} />
          ))}
        </div>
      </section>
    </Modal>
  );
}
