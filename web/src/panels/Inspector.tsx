import { CloseButton, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { useState } from "react";
import { pathText, valueAt, type Path } from "../model/json";
import { fieldOf, labelOf, type Field, type Shape } from "../model/schema";
import { useEditor } from "../model/store";
import { Form, Help, matches, ProblemAt } from "./Form";
import { itemName } from "./Outline";

function fieldAt(shape: Shape, [key, ...rest]: Path): Field | undefined {
  const field = fieldOf(shape, key);
  const inner = field?.kind === "list" ? rest.slice(1) : rest;
  return field && "shape" in field && inner.length > 0 ? fieldAt(field.shape, inner) : field;
}

/** The help for the key that has the focus. */
function Footer() {
  const field = useEditor(({ shape, attention }) => attention && fieldAt(shape, attention));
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
  // A search is for the item that it was typed in.
  const [typed, setTyped] = useState({ text: "", item: "" });
  const search = typed.item === pathText(selected) ? typed.text : "";
  const setSearch = (text: string) => setTyped({ text, item: pathText(selected) });
  const words = search.trim().toLowerCase();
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
      {broken && <p className="hint">The controls wait until the JSON is well formed again.</p>}
      <div className="scroll" key={pathText(selected)} inert={broken} data-path={pathText(selected)}>
        {list && <ProblemAt path={selected} />}
        <Form shape={shape} path={selected} value={value} words={words} />
        {!shape.fields.some((field) => matches(field, words)) && (
          <p className="hint">No key here has those words.</p>
        )}
      </div>
      <Footer />
    </section>
  );
}
