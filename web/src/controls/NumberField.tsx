import { NumberInput } from "@mantine/core";
import { useRef, useState, type KeyboardEvent, type PointerEvent } from "react";
import type { Limits } from "../model/schema";
import { clamp } from "../view/vector";

interface Props {
  label: string;
  value: number;
  limits: Limits;
  onChange: (value: number) => void;
  /** Shown before the number, such as "x". */
  tag?: string;
  unit?: string;
}

const UNITS: Record<string, string | undefined> = { degrees: "°", "degrees/s": "°/s", pixels: "px" };

/** A small change for a number of this size, as a power of ten. */
function stepOf(value: number, { min, max, whole }: Limits, unit?: string): number {
  if (max - min <= 1 && !whole) return 0.01;
  const step = 10 ** Math.floor(Math.log10(Math.abs(value) || 3) - 1.3);
  return whole || unit?.startsWith("degrees") ? Math.max(step, 1) : step;
}

/** A number to type, to step with the arrow keys, or to drag sideways. */
export function NumberField({ label, value, limits, onChange, tag, unit }: Props) {
  // What is being typed, such as "-" or "0.", with the value that it stands for.
  const [draft, setDraft] = useState<{ text: string | number; value: number }>();
  const drag = useRef<{ x: number; value: number; moved: boolean }>(undefined);

  const nudge = (from: number, steps: number) => {
    const step = stepOf(from, limits, unit);
    const rounded = Math.round(from / step + steps) * step;
    onChange(clamp(Number(rounded.toPrecision(12)), limits.min, limits.max));
  };
  const type = (text: string | number) => {
    const typed = text === "" ? NaN : Number(text);
    setDraft({ text, value: Number.isFinite(typed) ? typed : value });
    if (Number.isFinite(typed) && typed !== value) onChange(typed);
  };
  const press = (event: KeyboardEvent<HTMLInputElement>) => {
    if (event.key === "Enter") event.currentTarget.select();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    nudge(value, (event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1));
  };
  const grab = (event: PointerEvent<HTMLInputElement>) => {
    if (event.button !== 0 || event.currentTarget.matches(":focus, :disabled")) return;
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { x: event.clientX, value, moved: false };
  };
  const move = (event: PointerEvent) => {
    if (!drag.current) return;
    const pixels = event.clientX - drag.current.x;
    drag.current.moved ||= Math.abs(pixels) > 3;
    if (drag.current.moved) nudge(drag.current.value, Math.round(pixels / (event.shiftKey ? 0.3 : 3)));
  };
  const release = (event: PointerEvent<HTMLInputElement>) => {
    if (drag.current?.moved === false) event.currentTarget.select();
    drag.current = undefined;
  };

  const shownUnit = unit && (UNITS[unit] ?? unit.replace("^2", "²").replace(/^1\//, "/"));
  return (
    <NumberInput
      className="number"
      aria-label={label}
      value={draft?.value === value ? draft.text : value}
      allowDecimal={!limits.whole}
      allowedDecimalSeparators={[".", ","]}
      withKeyboardEvents={false}
      leftSection={tag}
      leftSectionWidth={tag && 9 + 6 * tag.length}
      leftSectionPointerEvents="none"
      rightSection={shownUnit}
      rightSectionWidth={shownUnit ? 10 + 5.5 * shownUnit.length : 4}
      rightSectionPointerEvents="none"
      hideControls
      onChange={type}
      onBlur={() => setDraft(undefined)}
      onKeyDown={press}
      onPointerDown={grab}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={() => (drag.current = undefined)}
    />
  );
}
