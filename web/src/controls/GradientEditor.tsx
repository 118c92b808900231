import type { Json } from "../model/json";
import { clamp } from "../view/vector";
import { channelsOf, toHex } from "./color";
import { ColorField } from "./ColorField";
import { useKeys, type Key, type KeysProps } from "./keyframes";
import { addExactly } from "./numbers";

// prettier-ignore
const PRESETS: Record<string, Key<Json>[]> = {
  "Fade out": [[0, "#ffffff"], [1, "#ffffff00"]],
  "Fade in and out": [[0, "#ffffff00"], [0.2, "#ffffff"], [0.7, "#ffffff"], [1, "#ffffff00"]],
  Fire: [[0, "#fff0c0"], [0.25, "#ffa030"], [0.6, "#ff4010a0"], [1, "#60100000"]],
  Smoke: [[0, "#a0a0a000"], [0.15, "#90909070"], [1, "#58585800"]],
  Frost: [[0, "#ffffff"], [0.35, "#80e0ff"], [1, "#2050ff00"]],
  Magic: [[0, "#80f0ff"], [0.4, "#a060ff"], [1, "#ff40a000"]],
};

/** The colours above, and the same with their alpha below. */
function Band({ keys }: { keys: Key<Json>[] }) {
  const fill = (digits: number) => {
    const stops = keys.map(([t, color]) => `${toHex(color).slice(0, 1 + digits)} ${100 * t}%`);
    return { backgroundImage: `linear-gradient(to right, ${[stops[0], ...stops].join(", ")})` };
  };
  return (
    <div className="band">
      <div style={fill(6)} />
      <div style={fill(8)} />
    </div>
  );
}

export function GradientEditor(props: KeysProps<Json>) {
  const { label, keys } = props;
  const { value, setValue, areaProps, handleProps, toolbar } = useKeys(props, {
    mix(from, to, share) {
      const ends = channelsOf(to);
      return toHex(channelsOf(from).map((start, channel) => start + ((ends[channel] ?? 1) - start) * share));
    },
    canOvershoot: false,
    nudge(from, steps) {
      const channels = channelsOf(from);
      const hasNumbers = Array.isArray(from);
      const alpha = addExactly(channels[3] ?? 1, hasNumbers ? steps / 50 : (5 * steps) / 255);
      const nudged = channels.with(3, clamp(alpha, 0, 1));
      return hasNumbers ? nudged : toHex(nudged);
    },
  });
  return (
    <div className="keys">
      <div className="gradient" {...areaProps}>
        <Band keys={keys} />
        {keys.map(([t, color], at) => (
          <button
            key={at}
            {...handleProps(at)}
            style={{ left: `${100 * t}%`, background: toHex(color).slice(0, 7) }}
          />
        ))}
      </div>
      {toolbar(<ColorField label={`${label} color`} value={value} onChange={setValue} />, PRESETS, (preset) => (
        <div className="gradient sample">
          <Band keys={preset} />
        </div>
      ))}
    </div>
  );
}
