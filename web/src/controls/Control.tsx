/** The control for one value, by its kind in the schema. */
import { NativeSelect, Slider, Switch } from "@mantine/core";
import { fileKindOf } from "../model/dependencies";
import { asObject, isNumbers, valueAt, type Json, type Path } from "../model/json";
import { referenceTargets, setReference } from "../model/references";
import { format } from "../model/jsonText";
import { labelOf, listsOf, type Field } from "../model/schema";
import { changeValue, rename, set, useEditor } from "../model/store";
import { isColor } from "./color";
import { ColorField } from "./ColorField";
import { CurveEditor } from "./CurveEditor";
import { EaseField } from "./EasingMenu";
import { FileField, TextureField } from "./FileFields";
import { GradientEditor } from "./GradientEditor";
import type { Key } from "./keyframes";
import { NumberField } from "./NumberField";
import { ColorRangeField, RangeField } from "./RangeFields";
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

/** A letter for each number, where there are usual ones. */
function tagsOf({ key, most, limits }: Field & { kind: "vector" }, path: Path): string {
  if (path.at(-2) === "uv") return "uv";
  if (key.includes("color")) return "rgba";
  return most > 2 && (limits.min < 0 || key.endsWith("variance")) ? "xyzw" : "";
}

function Vector({ field, path, value }: Props<"vector", number[]>) {
  const all = Array.from({ length: field.most }, (_, at) => value[at] ?? 0);
  const tags = tagsOf(field, path);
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

function Choice({ field, path, value }: Props<"choice", string>) {
  if (field.names.includes("out_cubic"))
    return (
      <EaseField
        label={labelOf(field.key)}
        names={field.names}
        chosen={value}
        onChoose={(to) => set(path, to)}
      />
    );
  return (
    <NativeSelect
      aria-label={labelOf(field.key)}
      value={value}
      data={[...new Set([...field.names, value])]}
      onChange={({ target }) => set(path, target.value)}
    />
  );
}

/** Offers the items that a link may lead to, and a new one. */
function ReferenceField({ field, path, value }: Props<"reference", string>) {
  const shape = useEditor((editor) => editor.shape);
  const root = useEditor((editor) => editor.value);
  const title = listsOf(shape).find(({ key }) => key === field.list)?.shape.title ?? "";
  const targets = referenceTargets(shape, root, path, field.list).map((index) => {
    const name = valueAt(root, [field.list, index, "name"]);
    return { value: String(index), label: (typeof name === "string" && name) || `${title} ${index + 1}`, name };
  });
  const current = targets.find(({ name }) => name === value);
  const choose = (option: string) =>
    changeValue(setReference(shape, root, path, field.list, option === "new" ? undefined : Number(option)));
  return (
    <NativeSelect
      aria-label={labelOf(field.key)}
      value={current?.value ?? "invalid"}
      data={[
        ...(current ? [] : [{ value: "invalid", label: value }]),
        ...targets.map(({ value: option, label }) => ({ value: option, label })),
        { value: "new", label: `New ${title}…` },
      ]}
      onChange={({ target }) => choose(target.value)}
    />
  );
}

function Text({ field, path, value }: Props<Field["kind"], string>) {
  const [list, index] = path;
  const label = labelOf(field.key);
  if (field.key !== "name" || path.length !== 3)
    return <TextField label={label} value={value} onChange={(to) => set(path, to)} />;
  const onChange = (to: string) => rename(String(list), Number(index), to);
  return <TextField {...{ label, value, onChange }} whenDone />;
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
    if (kind === "choice") return <Choice {...{ field, path, value }} />;
    if (kind === "reference") return <ReferenceField {...{ field, path, value }} />;
    if (kind === "texture") return <TextureField {...{ label, value, onChange }} builtins={field.builtins} />;
    if (kind === "file")
      return <FileField {...{ label, value, onChange }} kind={fileKindOf(field) ?? "font"} />;
  }
  if (kind === "boolean" && typeof value === "boolean")
    return <Switch aria-label={label} checked={value} onChange={({ target }) => onChange(target.checked)} />;
  if (kind === "number" && typeof value === "number")
    return <Scalar field={{ ...field, kind }} {...{ path, value }} />;
  if (kind === "range" && (typeof value === "number" || (isNumbers(value) && value.length === 2)))
    return <RangeField {...{ label, value, onChange }} limits={field.limits} unit={field.unit} />;
  if (kind === "vector" && isNumbers(value) && value.length >= field.least && value.length <= field.most)
    return <Vector {...{ field, path, value }} />;
  if (kind === "color" && isColor(value)) return <ColorField {...{ label, value, onChange }} />;
  if (kind === "colorRange" && (isColor(value) || [asObject(value).min, asObject(value).max].every(isColor)))
    return <ColorRangeField {...{ label, value, onChange }} />;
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
