import { ColorInput } from "@mantine/core";
import { useState } from "react";
import type { Json } from "../model/json";
import { isHex, toHex } from "./color";

const SWATCHES = "#ffffff #ffe0a0 #ff9030 #e02800 #ff5fb0 #a060ff #3080ff #60e0ff #60e070 #606060".split(" ");

interface Props {
  label: string;
  value: Json | undefined;
  onChange: (color: string) => void;
}

export function ColorField({ label, value, onChange }: Props) {
  const color = toHex(value);
  const [draft, setDraft] = useState<{ text: string; color: string }>();
  const type = (text: string) => {
    const typed = text.trim().replace(/^#?/, "#");
    setDraft({ text, color: isHex(typed) ? toHex(typed) : color });
    if (isHex(typed)) onChange(toHex(typed));
  };
  return (
    <ColorInput
      className="color"
      aria-label={label}
      format="hexa"
      value={draft?.color === color ? draft.text : color}
      swatches={SWATCHES}
      swatchesPerRow={SWATCHES.length}
      withEyeDropper={false}
      fixOnBlur={false}
      popoverProps={{ position: "bottom-end" }}
      onChange={type}
      onBlur={() => setDraft(undefined)}
    />
  );
}
