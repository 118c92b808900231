/** An object's keys, in the schema's order: a row for each that it has, and a button to add each of the others. */
import { Tooltip } from "@mantine/core";
import { Plus, X } from "lucide-react";
import { memo, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { Control, JsonField } from "../controls/Control";
import { uniqueName, newObject, initialValueIn } from "../model/edits";
import { asObject, isObject, pathText, startsWith, valueAt, type Json, type Path } from "../model/json";
import { format } from "../model/jsonText";
import { applies, fieldOf, labelOf, type Field, type ListField, type ObjectSchema } from "../model/schema";
import { matches, searchWithin } from "../model/search";
import { upOf } from "../model/initialValues";
import { set, useEditor } from "../model/store";
import { IconButton } from "./IconButton";

const MAX_UNFOLDED_BUTTONS = 7;
const MAX_LIST_ITEMS = 64;

/** The schema's help has a little Markdown. */
export function Help({ field }: { field: Field }) {
  const parts = field.help.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1").split("`");
  return (
    <>
      {parts.map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}
      {field.default !== undefined && (
        <>
          {" "}
          By default, <code>{format(field.default)}</code>.
        </>
      )}
    </>
  );
}

/** The loader's error, if it is at this path. With `within`, or anywhere under it. */
export function ProblemAt({ path, within }: { path: Path; within?: boolean }) {
  const cause = useEditor(({ problem }) => {
    if (!problem || !startsWith(problem.path, path)) return undefined;
    return within || problem.path.length === path.length ? problem.cause : undefined;
  });
  return (
    cause && (
      <p className="problem" role="alert">
        {cause}
      </p>
    )
  );
}

const elementAt = (path: Path) =>
  document.querySelector<HTMLElement>(`[data-path="${CSS.escape(pathText(path))}"]`);

function focusOn(path: Path): void {
  const row = elementAt(path);
  row?.scrollIntoView({ block: "nearest" });
  const control = row?.querySelector<HTMLElement>(".fields :is(input, select, textarea, button)");
  (control ?? row?.querySelector("button"))?.focus();
  if (control instanceof HTMLInputElement) control.select();
}

function add(path: Path, value: Json, focus = path): void {
  flushSync(() => set(path, value));
  focusOn(focus);
}

function addKey(path: Path, field: Field): void {
  const { value: root } = useEditor.getState();
  const isItemName = field.key === "name" && path.length === 2;
  const holder = asObject(valueAt(root, path));
  add(
    [...path, field.key],
    isItemName ? uniqueName(root, String(path[0]), "unnamed") : initialValueIn(holder, field, upOf(root)),
  );
}

function Remove({ label, path }: { label: string; path: Path }) {
  const remove = () => {
    flushSync(() => set(path, undefined));
    // Not a field, where a stray key would change a value that the user has not turned to.
    const holder = elementAt(path.slice(0, -1)) ?? document.querySelector<HTMLElement>(".inspector .scroll");
    holder?.focus({ preventScroll: true });
  };
  return <IconButton className="remove" label={`Remove ${label.toLowerCase()}`} icon={X} onClick={remove} />;
}

const setFocusedKey = (path: Path) => () => useEditor.setState({ focusedKey: path });

interface RowProps {
  path: Path;
  field?: Field;
  value: Json;
}

const Row = memo(
  function Row({ path, field, value }: RowProps) {
    const label = field ? labelOf(field.key) : String(path.at(-1));
    const wide = field?.kind === "curve" || field?.kind === "gradient";
    const unit = field?.kind === "vector" && field.most > 2 && field.unit?.replace("^2", "²");
    return (
      <div
        className={wide ? "row wide" : "row"}
        data-path={pathText(path)}
        onFocus={setFocusedKey(path)}
        onPointerDown={setFocusedKey(path)}
      >
        <Tooltip label={field && <Help field={field} />} disabled={!field} position="left">
          <span className="label">
            {label} {unit && <small>{unit}</small>}
          </span>
        </Tooltip>
        <div className="fields">
          {field ? <Control {...{ field, path, value }} /> : <JsonField {...{ label, path, value }} />}
        </div>
        {!field?.required && <Remove label={label} path={path} />}
        <ProblemAt path={path} within />
      </div>
    );
  },
  (a, b) => pathText(a.path) === pathText(b.path) && JSON.stringify(a.value) === JSON.stringify(b.value),
);

interface GroupProps {
  label: string;
  path: Path;
  field?: Field;
  given: boolean;
  action?: ReactNode;
  children: ReactNode;
}

function Group({ label, path, field, given, action, children }: GroupProps) {
  return (
    <section className="group" aria-label={label} data-path={pathText(path)} tabIndex={-1}>
      <header>
        <Tooltip label={field && <Help field={field} />} disabled={!field} position="left">
          <h3>{label}</h3>
        </Tooltip>
        {action}
        {given && <Remove label={label} path={path} />}
      </header>
      <ProblemAt path={path} />
      {children}
    </section>
  );
}

function List({ field, path, items, words }: { field: ListField; path: Path; items: Json[]; words: string }) {
  const { shape, most } = field;
  const append = () =>
    add(path, [...items, newObject(shape, upOf(useEditor.getState().value))], [...path, items.length]);
  const action = (
    <IconButton label={`Add ${shape.title}`} icon={Plus} disabled={items.length >= most} onClick={append} />
  );
  return (
    <Group label={labelOf(field.key)} {...{ path, field, action }} given>
      {items.slice(0, MAX_LIST_ITEMS).map((item, at) => (
        <Group key={at} label={`${labelOf(shape.title)} ${at + 1}`} path={[...path, at]} given>
          <Form shape={shape} path={[...path, at]} value={item} words={words} />
        </Group>
      ))}
      {items.length > MAX_LIST_ITEMS && <p className="hint">The rest are in the JSON.</p>}
    </Group>
  );
}

function AddButtons({ fields, path, all }: { fields: Field[]; path: Path; all: boolean }) {
  const [opened, setOpened] = useState(false);
  if (fields.length === 0) return null;
  const folds = !all && fields.length > MAX_UNFOLDED_BUTTONS;
  return (
    <div className="adders">
      {folds && (
        <button className="fold" aria-expanded={opened} onClick={() => setOpened(!opened)}>
          {opened ? "Fewer" : `${fields.length} more keys`}
        </button>
      )}
      {(opened || !folds ? fields : []).map((field) => (
        <Tooltip key={field.key} label={<Help field={field} />}>
          <button aria-label={`Add ${labelOf(field.key).toLowerCase()}`} onClick={() => addKey(path, field)}>
            <Plus />
            {labelOf(field.key)}
          </button>
        </Tooltip>
      ))}
    </div>
  );
}

interface Props {
  shape: ObjectSchema;
  path: Path;
  value: Json | undefined;
  /** Only keys that match these are shown. */
  words: string;
}

export function fieldsShown({ shape, path, value, words }: Props): Field[] {
  // The outline has the top-level lists.
  const inOutline = (field: Field) =>
    path.length === 0 && field.kind === "list" && Array.isArray(valueAt(value, [field.key]) ?? []);
  return shape.fields.filter((field) => matches(field, words) && !inOutline(field));
}

export function Form({ shape, path, value, words }: Props) {
  const object = asObject(value);
  const fields = fieldsShown({ shape, path, value, words });
  const given = fields.filter((field) => Object.hasOwn(object, field.key));
  const absent = fields.filter((field) => !given.includes(field) && applies(shape, field, object));
  const unknown = Object.keys(object).filter((key) => !fieldOf(shape, key));

  const member = (field: Field) => {
    const at = [...path, field.key];
    const held = valueAt(object, [field.key]) ?? null;
    const inner = searchWithin(field, words);
    if (field.kind === "list" && Array.isArray(held))
      return <List key={field.key} field={field} path={at} items={held} words={inner} />;
    if (field.kind !== "object" || !isObject(held))
      return <Row key={field.key} path={at} field={field} value={held} />;
    return (
      <Group key={field.key} label={labelOf(field.key)} path={at} field={field} given={!field.required}>
        <Form shape={field.shape} path={at} value={held} words={inner} />
      </Group>
    );
  };
  return (
    <>
      {unknown.map((key) => (
        <Row key={key} path={[...path, key]} value={object[key] ?? null} />
      ))}
      {given.filter((field) => !("shape" in field)).map(member)}
      {absent.map((field) => (
        <ProblemAt key={field.key} path={[...path, field.key]} />
      ))}
      <AddButtons
        fields={absent.filter((field) => path.length > 2 || !("shape" in field))}
        path={path}
        all={words !== ""}
      />
      {given.filter((field) => "shape" in field).map(member)}
      {path.length <= 2 && <AddButtons fields={absent.filter((field) => "shape" in field)} path={path} all />}
    </>
  );
}
