/** The effect that shows a model: one particle, laid out as `mote import` does it. */
import type { JsonObject } from "../model/json";
import { format } from "../model/jsonText";
import { baseName } from "../model/paths";

export type Point = [number, number, number];

const [FOV, MARGIN, MIN_DISTANCE] = [35, 1.1, 0.2];
const TOWARDS_EYE = [0.5, 0.4, 1].map((each) => each / Math.hypot(0.5, 0.4, 1));

/** Frames the model's bounding sphere. */
function previewOf(points: Point[]): JsonObject {
  const target = [0, 1, 2].map((axis) => {
    const [low, high] = [Math.min, Math.max].map((pick) =>
      points.map((point) => point[axis] ?? 0).reduce((one, other) => pick(one, other)),
    ) as [number, number];
    return (low + high) / 2;
  }) as Point;
  const radius = points.reduce(
    (most, [x, y, z]) => Math.max(most, Math.hypot(x - target[0], y - target[1], z - target[2])),
    1e-4 * Math.max(1, Math.hypot(...target)),
  );
  // A small model is seen through a narrower lens, to stay clear of the near plane.
  const distance = Math.max((MARGIN * radius) / Math.sin((FOV * Math.PI) / 360), MIN_DISTANCE);
  const rounded = (number: number) => Number(number.toPrecision(5));
  return {
    eye: target.map((each, axis) => rounded(each + distance * (TOWARDS_EYE[axis] ?? 0))),
    target: target.map(rounded),
    fov: rounded((Math.asin((MARGIN * radius) / distance) * 360) / Math.PI),
    background: "#2b3038",
  };
}

/** Each further look is an emitter that is attached to the first, so that editing one moves the whole model. */
export function modelEffect(path: string, [look = {}, ...others]: JsonObject[], points: Point[], size = 1) {
  const inherit = { position: "always", rotation: "always", scale: "always", color: "always", death: true };
  const parts = others.map((each, at) => ({ name: `part${at + 2}`, look: each, inherit }));
  const first: JsonObject = { name: "model", bursts: [{ count: 1 }], size, look };
  if (parts.length > 0) first.sub_emitters = parts.map(({ name }) => ({ on: "birth", emitter: name }));
  const description = `Imported from ${baseName(path)}.`;
  return `${format({ mote: 1, description, emitters: [first, ...parts], preview: previewOf(points) })}\n`;
}
