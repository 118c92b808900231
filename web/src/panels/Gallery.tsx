/** Where work starts: from nothing, a file, a draft or a gallery effect. */
import { Button, FileButton, Modal } from "@mantine/core";
import { FilePlus, FolderOpen, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useThumbnail } from "../engine/thumbnails";
import { deleteDrafts, openDraft, unsavedDrafts, type Draft } from "../model/drafts";
import { insertItem, newObject } from "../model/edits";
import { parseObject } from "../model/json";
import { baseName, newProject } from "../model/project";
import { format } from "../model/rewrite";
import { labelOf, listsOf } from "../model/schema";
import { complain, openProject, useEditor } from "../model/store";
import { openFiles } from "../model/transfer";
import { IconButton } from "./IconButton";

const EFFECTS = import.meta.glob<string>("../../../effects/gallery/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** With one emitter, so that there is something to see. */
export function startFromNothing(): void {
  const { shape } = useEditor.getState();
  const [list] = listsOf(shape);
  const empty = { mote: 1, preview: { background: "#0b0d14" } };
  const value = list ? insertItem(shape, empty, list, 0, newObject(list.shape)) : empty;
  openProject(newProject("untitled", `${format(value)}\n`));
}

function Card({ name, text }: { name: string; text: string }) {
  const address = useThumbnail({ text });
  const description = parseObject(text)?.description;
  return (
    <button
      title={typeof description === "string" ? description : undefined}
      onClick={() => openProject(newProject(name, text))}
    >
      <span className="thumbnail">{address && <img src={address} alt="" />}</span>
      <span>{labelOf(name)}</span>
    </button>
  );
}

function Drafts() {
  const [drafts, setDrafts] = useState<Draft[]>([]);
  const list = () => unsavedDrafts().then(setDrafts);
  useEffect(() => void list().catch(complain), []);
  const discard = ({ id, name }: Draft) => {
    if (confirm(`Discard the unsaved changes to ${name}?`)) deleteDrafts([id]).then(list).catch(complain);
  };
  if (drafts.length === 0) return null;
  return (
    <section aria-label="Unsaved work">
      <h3>Unsaved work</h3>
      <ul className="drafts">
        {drafts.map((draft) => (
          <li key={draft.id} className="item">
            <button className="name" onClick={() => void openDraft(draft).catch(complain)}>
              {draft.name}{" "}
              <small>
                {new Date(draft.changedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </small>
            </button>
            <IconButton
              className="eye"
              label={`Discard ${draft.name}`}
              icon={Trash2}
              onClick={() => discard(draft)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Gallery() {
  const opened = useEditor((editor) => editor.choosing);
  return (
    <Modal
      className="gallery"
      title="Start an effect"
      size={1120}
      opened={opened}
      closeButtonProps={{ "aria-label": "Close" }}
      onClose={() => useEditor.setState({ choosing: false })}
    >
      <div className="starts">
        <Button size="sm" variant="filled" leftSection={<FilePlus />} data-autofocus onClick={startFromNothing}>
          New effect
        </Button>
        <FileButton multiple onChange={(files) => void openFiles(files).catch(complain)}>
          {(props) => (
            <Button size="sm" leftSection={<FolderOpen />} {...props}>
              Open files
            </Button>
          )}
        </FileButton>
        <p className="hint">Or drop an effect file and its textures here. Nothing leaves your browser.</p>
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
