import { useState } from "react";
import type { Limits } from "../model/schema";
import { clamp } from "../view/vector";
import { round, useKeys, type Key, type KeysProps } from "./keys";
import { NumberField } from "./NumberField";

// prettier-ignore
const PRESETS: Record<string, Key<number>[]> = {
  Level: [[0, 1], [1, 1]],
  Shrink: [[0, 1], [1, 0]],
  Grow: [[0, 0.3], [1, 2]],
  Swell: [[0, 0], [0.1, 0.55], [0.3, 0.85], [1, 1]],
  Pop: [[0, 0], [0.15, 1], [0.6, 0.7], [1, 0]],
  Twinkle: [[0, 0], [0.15, 1], [0.3, 0.3], [0.5, 1], [0.65, 0.3], [0.8, 0.8], [1, 0]],
};

/** A round number above the greatest key. */
function topOf(keys: Key<number>[]): number {
  const greatest = Math.max(1, ...keys.map(([, value]) => value));
  const power = 10 ** Math.floor(Math.log10(greatest));
  return (Math.floor(greatest / power) + 1) * power;
}

function Plot({ keys, top }: { keys: Key<number>[]; top: number }) {
  const level = [[0, keys[0]?.[1] ?? 1], ...keys, [1, keys.at(-1)?.[1] ?? 1]] as Key<number>[];
  const points = level.map(([t, value]) => `${t},${1 - value / top}`).join(" ");
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
      <path className="rule" d={`M0 ${1 - 1 / top}H1M.25 0V1M.5 0V1M.75 0V1`} />
      <polygon points={`0,1 ${points} 1,1`} />
      <polyline points={points} />
    </svg>
  );
}

export function CurveEditor(props: KeysProps<number> & { limits: Limits }) {
  const { label, keys, limits } = props;
  // The scale holds still during a drag.
  const [top, setTop] = useState(topOf(keys));
  const within = (value: number) => clamp(round(value), limits.min, limits.max);
  const { value, setValue, dragging, areaProps, handleProps, toolbar } = useKeys(props, {
    mix: (from, to, share) => round(from + (to - from) * share),
    atHeight: (height) => within(height * top),
    nudge: (from, steps) => within(from + (steps * top) / 100),
  });
  if (!dragging && top !== topOf(keys)) setTop(topOf(keys));

  return (
    <div className="keys">
      <div className="curve" {...areaProps}>
        <Plot keys={keys} top={top} />
        <span className="scale">{top}</span>
        {keys.map(([t, each], at) => (
          <button
            key={at}
            {...handleProps(at)}
            style={{ left: `${100 * t}%`, top: `${100 - 100 * clamp(each / top, 0, 1)}%` }}
          />
        ))}
      </div>
      {toolbar(
        <NumberField label={`${label} value`} tag="×" value={value} limits={limits} onChange={setValue} />,
        PRESETS,
        (preset) => (
          <div className="curve sample">
            <Plot keys={preset} top={Math.max(...preset.map(([, each]) => each)) * 1.2} />
          </div>
        ),
      )}
    </div>
  );
}
