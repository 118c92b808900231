/** The control for one value, by its kind in the schema. */
import { NativeSelect, Slider, Switch } from "@mantine/core";
import { Dices } from "lucide-react";
import { renameItem } from "../model/edits";
import { asObject, isNumbers, isObject, type Json, type Path } from "../model/json";
import { format } from "../model/rewrite";
import { labelOf, type Field } from "../model/schema";
import { namesIn } from "../model/starters";
import { changeValue, set, useEditor } from "../model/store";
import { IconButton } from "../panels/IconButton";
import { isColor } from "./color";
import { ColorField } from "./ColorField";
import { CurveEditor } from "./CurveEditor";
import { FileField, TextureField } from "./FileFields";
import { GradientEditor } from "./GradientEditor";
import type { Key } from "./keys";
import { NumberField } from "./NumberField";
import { TextField } from "./TextField";

interface Props<Of extends Field["kind"] = Field["kind"], Value = Json> {
  field: Field & { kind: Of };
  path: Path;
  value: Value;
}

const isKeys = (value: Json, isValue: (value: Json | undefined) => boolean) =>
  Array.isArray(value) &&
  value.length > 0 &&
  value.every((key) => Array.isArray(key) && typeof key[0] === "number" && isValue(key[1]));

function RandomToggle({ on, onClick }: { on: boolean; onClick: () => void }) {
  return <IconButton label="Random between two values" icon={Dices} pressed={on} onClick={onClick} />;
}

function Range({ field, path, value }: Props<"range", number | number[]>) {
  const shared = { limits: field.limits, unit: field.unit };
  const label = labelOf(field.key);
  if (typeof value === "number")
    return (
      <>
        <NumberField {...shared} label={label} value={value} onChange={(to) => set(path, to)} />
        <RandomToggle on={false} onClick={() => set(path, [value, value])} />
      </>
    );
  const [min = 0, max = 0] = value;
  // Each bound pushes the other. One that is being typed passes through small numbers, so it must not.
  const pushes = () => !document.activeElement?.matches(".number input");
  return (
    <>
      <NumberField
        {...shared}
        label={`${label} min`}
        value={min}
        onChange={(to) => set(path, [to, Math.max(to, max)])}
      />
      <NumberField
        {...shared}
        label={`${label} max`}
        value={max}
        onChange={(to) => set(path, [pushes() ? Math.min(min, to) : min, to])}
      />
      <RandomToggle on onClick={() => set(path, Number(((min + max) / 2).toPrecision(6)))} />
    </>
  );
}

function ColorRange({ field, path, value }: Props) {
  const label = labelOf(field.key);
  if (!isObject(value))
    return (
      <>
        <ColorField label={label} value={value} onChange={(to) => set(path, to)} />
        <RandomToggle on={false} onClick={() => set(path, { min: value, max: value })} />
      </>
    );
  return (
    <>
      <div className="stack">
        {["min", "max"].map((end) => (
          <ColorField
            key={end}
            label={`${label} ${end}`}
            value={value[end]}
            onChange={(to) => set(path, { ...value, [end]: to })}
          />
        ))}
      </div>
      <RandomToggle on onClick={() => set(path, value.max ?? "#ffffff")} />
    </>
  );
}

/** A letter for each number, where there are usual ones. */
function tagsOf({ key, most, limits }: Field & { kind: "vector" }): string {
  if (key.includes("color")) return "rgba";
  return most > 2 && limits.min < 0 ? "xyzw" : "";
}

function Vector({ field, path, value }: Props<"vector", number[]>) {
  const all = Array.from({ length: field.most }, (_, at) => value[at] ?? 0);
  const tags = tagsOf(field);
  return all.map((number, at) => (
    <NumberField
      key={at}
      label={`${labelOf(field.key)} ${tags[at] ?? at + 1}`}
      tag={tags[at]}
      unit={field.most === 2 ? field.unit : undefined}
      value={number}
      limits={field.limits}
      onChange={(to) => set(path, (at < value.length ? value : all).with(at, to))}
    />
  ));
}

function Scalar({ field, path, value }: Props<"number", number>) {
  const { min, max, whole } = field.limits;
  const label = labelOf(field.key);
  const onChange = (to: number) => set(path, to);
  const step = whole || max - min > 100 ? 1 : 0.01;
  const slides = max > min && (max - min <= (whole ? 16 : 1) || (field.unit === "degrees" && max - min <= 360));
  return (
    <>
      {slides && <Slider {...{ min, max, step, value, onChange }} thumbLabel={`${label} slider`} />}
      <NumberField {...{ label, value, onChange }} limits={field.limits} unit={field.unit} />
    </>
  );
}

function Choice({ field, path, value, names }: Props<Field["kind"], string> & { names: string[] }) {
  return (
    <NativeSelect
      aria-label={labelOf(field.key)}
      value={value}
      data={[...new Set([...names, value])]}
      onChange={({ target }) => set(path, target.value)}
    />
  );
}

function Reference(props: Props<"reference", string>) {
  const root = useEditor((editor) => editor.value);
  return <Choice {...props} names={namesIn(root, props.field.list)} />;
}

function Text({ field, path, value }: Props<Field["kind"], string>) {
  const [list, index] = path;
  const label = labelOf(field.key);
  if (field.key !== "name" || path.length !== 3)
    return <TextField label={label} value={value} onChange={(to) => set(path, to)} />;
  const rename = (to: string) => {
    const { shape, value: root } = useEditor.getState();
    if (to) changeValue(renameItem(shape, root, String(list), Number(index), to));
  };
  return <TextField label={label} value={value} whenDone onChange={rename} />;
}

/** For long lists of numbers, and for a value that is not of its key's kind. */
export function JsonField({ label, path, value }: { label: string; path: Path; value: Json }) {
  const parse = (text: string) => set(path, JSON.parse(text) as Json);
  return <TextField label={label} value={format(value)} whenDone onChange={parse} />;
}

export function Control({ field, path, value }: Props) {
  const label = labelOf(field.key);
  const onChange = (to: Json) => set(path, to);
  const { kind } = field;
  if (typeof value === "string") {
    if (kind === "text") return <Text {...{ field, path, value }} />;
    if (kind === "choice") return <Choice {...{ field, path, value }} names={field.names} />;
    if (kind === "reference") return <Reference {...{ field, path, value }} />;
    if (kind === "texture") return <TextureField {...{ label, value, onChange }} builtins={field.builtins} />;
    if (kind === "file") return <FileField {...{ label, value, onChange }} />;
  }
  if (kind === "boolean" && typeof value === "boolean")
    return <Switch aria-label={label} checked={value} onChange={({ target }) => onChange(target.checked)} />;
  if (kind === "number" && typeof value === "number")
    return <Scalar field={{ ...field, kind }} {...{ path, value }} />;
  if (kind === "range" && (typeof value === "number" || (isNumbers(value) && value.length === 2)))
    return <Range field={{ ...field, kind }} {...{ path, value }} />;
  if (kind === "vector" && isNumbers(value) && value.length >= field.least && value.length <= field.most)
    return <Vector {...{ field, path, value }} />;
  if (kind === "color" && isColor(value)) return <ColorField {...{ label, value, onChange }} />;
  if (kind === "colorRange" && (isColor(value) || [asObject(value).min, asObject(value).max].every(isColor)))
    return <ColorRange {...{ field, path, value }} />;
  if (kind === "curve" && isKeys(value, (each) => typeof each === "number"))
    return (
      <CurveEditor
        {...{ label, onChange }}
        keys={value as Key<number>[]}
        most={field.most}
        limits={field.limits}
      />
    );
  if (kind === "gradient" && isKeys(value, isColor))
    return <GradientEditor {...{ label, onChange }} keys={value as Key<Json>[]} most={field.most} />;
  return <JsonField {...{ label, path, value }} />;
}
