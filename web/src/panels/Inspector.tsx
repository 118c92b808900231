import { CloseButton, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { itemName } from "../model/itemName";
import { pathText, valueAt } from "../model/json";
import { fieldAt, fieldOf, labelOf } from "../model/schema";
import { useEditor } from "../model/store";
import { fieldsShown, Form, Help, ProblemAt } from "./Form";
import { ParentLinks } from "./tree/ParentLinks";

const setSearch = (search: string) => useEditor.setState({ search });

/** The help for the key that has the focus. */
function Footer() {
  const field = useEditor(({ shape, focusedKey }) => focusedKey && fieldAt(shape, focusedKey));
  return (
    <footer className="help">
      {field ? (
        <>
          <b>{labelOf(field.key)}</b> <Help field={field} />
        </>
      ) : (
        "Drag a number sideways to change it. Click in a curve or a gradient to add a key."
      )}
    </footer>
  );
}

export function Inspector() {
  const root = useEditor((editor) => editor.shape);
  const selected = useEditor((editor) => editor.selected);
  const broken = useEditor((editor) => editor.broken);
  const value = useEditor((editor) => valueAt(editor.value, editor.selected));
  const search = useEditor((editor) => editor.search);
  const words = search.trim();
  const opening = useEditor((editor) => editor.project.id);
  const list = fieldOf(root, selected[0]);
  const shape = list?.kind === "list" ? list.shape : root;
  return (
    <section className="panel inspector" aria-label="Controls">
      <header>
        <h2>{list ? itemName(shape, value, Number(selected[1])) : "Effect"}</h2>
        <TextInput
          id="find-key"
          aria-label="Find a key"
          placeholder="Find a key"
          leftSection={<Search />}
          rightSection={
            search && <CloseButton size="xs" aria-label="Show all keys" onClick={() => setSearch("")} />
          }
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={({ key }) => {
            if (key === "Escape") setSearch("");
          }}
        />
      </header>
      {broken && <p className="hint">The controls are disabled until the JSON is valid again.</p>}
      <div
        className="scroll"
        key={opening + pathText(selected)}
        tabIndex={-1}
        inert={broken}
        data-path={pathText(selected)}
      >
        {list && <ProblemAt path={selected} />}
        {list?.key === "emitters" && words === "" && <ParentLinks index={Number(selected[1])} />}
        <Form shape={shape} path={selected} value={value} words={words} />
        {fieldsShown({ shape, path: selected, value, words }).length === 0 && (
          <p className="hint">No key here has those words.</p>
        )}
      </div>
      <Footer />
    </section>
  );
}
