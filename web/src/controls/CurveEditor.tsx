import { useState } from "react";
import type { Limits } from "../model/schema";
import { clamp } from "../view/vector";
import { round, useKeys, type Key, type KeysProps } from "./keyframes";
import { NumberField } from "./NumberField";
import { addExactly } from "./numbers";

// prettier-ignore
const PRESETS: Record<string, Key<number>[]> = {
  Level: [[0, 1], [1, 1]],
  Shrink: [[0, 1], [1, 0]],
  Grow: [[0, 0.3], [1, 2]],
  Swell: [[0, 0], [0.1, 0.55], [0.3, 0.85], [1, 1]],
  Pop: [[0, 0], [0.15, 1], [0.6, 0.7], [1, 0]],
  Twinkle: [[0, 0], [0.15, 1], [0.3, 0.3], [0.5, 1], [0.65, 0.3], [0.8, 0.8], [1, 0]],
};

/** The values at the foot and the top of the plot. */
interface Scale {
  bottom: number;
  top: number;
}

const powerOfTen = (value: number) => 10 ** Math.floor(Math.log10(Math.max(value, 1)));
const roundAbove = (value: number) => (Math.floor(value / powerOfTen(value)) + 1) * powerOfTen(value);

/** Round numbers beyond the keys. The foot is 0 unless a key is below that. */
function scaleOf(keys: Key<number>[]): Scale {
  const values = keys.map(([, value]) => value);
  const least = Math.min(...values);
  return { bottom: least < 0 ? -roundAbove(-least) : 0, top: roundAbove(Math.max(1, ...values)) };
}

/** From 0 at the top of the plot to 1 at its foot. */
const depthOf = (value: number, { bottom, top }: Scale) => (top - value) / (top - bottom);

function Plot({ keys, scale }: { keys: Key<number>[]; scale: Scale }) {
  const level = [[0, keys[0]?.[1] ?? 1], ...keys, [1, keys.at(-1)?.[1] ?? 1]] as Key<number>[];
  const points = level.map(([t, value]) => `${t},${depthOf(value, scale)}`).join(" ");
  const zero = depthOf(0, scale);
  return (
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden>
      <path className="rule" d={`M0 ${depthOf(1, scale)}H1M.25 0V1M.5 0V1M.75 0V1`} />
      {scale.bottom < 0 && <path className="zero" d={`M0 ${zero}H1`} />}
      <polygon points={`0,${zero} ${points} 1,${zero}`} />
      <polyline points={points} />
    </svg>
  );
}

export function CurveEditor(props: KeysProps<number> & { limits: Limits }) {
  const { label, keys, limits } = props;
  // The scale holds still during a drag.
  const [scale, setScale] = useState(scaleOf(keys));
  const { bottom, top } = scale;
  const within = (value: number) => clamp(value, limits.min, limits.max);
  const { value, setValue, dragging, areaProps, handleProps, toolbar } = useKeys(props, {
    mix(from, to, share) {
      // Three digits of the change between the two.
      const decimals = clamp(2 - Math.floor(Math.log10(Math.abs(to - from) || 1)), 0, 9);
      return from === to ? from : within(Number((from + (to - from) * share).toFixed(decimals)));
    },
    canOvershoot: true,
    atHeight: (height) => within(round(bottom + height * (top - bottom))),
    nudge: (from, steps) => within(addExactly(from, (steps * powerOfTen(Math.max(top, -bottom) - 1)) / 50)),
  });
  if (!dragging && (top !== scaleOf(keys).top || bottom !== scaleOf(keys).bottom)) setScale(scaleOf(keys));

  return (
    <div className="keys">
      <div className="curve" {...areaProps}>
        <Plot keys={keys} scale={scale} />
        <span className="scale">{top}</span>
        {bottom < 0 && <span className="scale foot">{bottom}</span>}
        {keys.map(([t, each], at) => (
          <button
            key={at}
            {...handleProps(at)}
            style={{ left: `${100 * t}%`, top: `${100 * clamp(depthOf(each, scale), 0, 1)}%` }}
          />
        ))}
      </div>
      {toolbar(
        <NumberField label={`${label} value`} tag="×" value={value} limits={limits} onChange={setValue} />,
        PRESETS,
        (preset) => (
          <div className="curve sample">
            <Plot keys={preset} scale={{ bottom: 0, top: Math.max(...preset.map(([, each]) => each)) * 1.2 }} />
          </div>
        ),
      )}
    </div>
  );
}
