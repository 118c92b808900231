/** An emitter's shape with its `offset`, as parts that have handles of their own. */
import { length, minus, moved, type Vector } from "../view/vector";
import type { Dimension, Keys, Part } from "./part";
import {
  boxShape,
  endsOf,
  lineShape,
  meshShape,
  pointsShape,
  polarShape,
  roundShape,
  type Shape,
} from "./shapes";
import { AXES, plus, spaceAt, ZERO, type Quaternion, type Space } from "./space";
import { box, mapLines } from "./wireframe";

const POINT: Shape = { centre: ZERO, outline: [], scale: () => [] };

/** Whether the shape gives each birth's offset and velocity a rotation of its own. */
export const turnsBirths = (shape: Keys) => shape.get("rotates_velocity") === true;

export const shiftDimensions = (dimensions: Dimension[] | undefined, by: Vector) =>
  dimensions?.map((dimension) => ({
    ...dimension,
    places: dimension.places.map(({ at, along }) => ({ at: plus(at, by), along })),
  }));

/** The box of `offset_variance`, around the shape's centre. */
function varianceBox(keys: Keys, centre: Vector): Pick<Shape, "outline" | "dimensions"> {
  const half = keys.vector("offset_variance");
  if (!keys.has("offset_variance")) return { outline: [] };
  return {
    outline: box(minus(centre, half), plus(centre, half)),
    dimensions: ([0, 1, 2] as const).map((axis) => ({
      name: `Offset variance ${"XYZ".charAt(axis)}`,
      value: half[axis],
      unit: "m",
      min: 0,
      places: [{ at: moved(centre, AXES[axis], half[axis]), along: AXES[axis] }],
      set: (value) => keys.set("offset_variance", half.with(axis, value)),
    })),
  };
}

function withOffset(keys: Keys, shape: Shape): Shape {
  const scaleOffset = (factor: number, keysToScale: string[]) =>
    keysToScale.flatMap((key) => keys.multiply(key, factor));
  // An offset that each birth turns has no one place, and rotates with the shape by itself.
  if (turnsBirths(keys))
    return {
      ...shape,
      scale: (factor, pivot) => [
        ...shape.scale(factor, pivot),
        ...scaleOffset(factor, ["offset", "offset_variance"]),
      ],
    };
  const offset = keys.vector("offset");
  const centre = plus(shape.centre, offset);
  const variance = varianceBox(keys, centre);
  const isEmitter = (pivot: Vector) => length(pivot) === 0;
  const innerPivot = (pivot: Vector) => (isEmitter(pivot) ? ZERO : shape.centre);
  const rotateAll = (by: Quaternion, pivot: Vector) => [
    ...(shape.rotate?.(by, innerPivot(pivot)) ?? []),
    ...(isEmitter(pivot) ? keys.rotateVector("offset", by) : []),
    ...keys.rotateVariance("offset_variance", by),
  ];
  return {
    centre,
    outline: [...mapLines(shape.outline, (point) => plus(point, offset)), ...variance.outline],
    dimensions: [...(shiftDimensions(shape.dimensions, offset) ?? []), ...(variance.dimensions ?? [])],
    onlyAxis: shape.onlyAxis,
    move: shape.move ?? ((by) => keys.move("offset", by)),
    rotate: shape.rotate || keys.has("offset") || keys.has("offset_variance") ? rotateAll : undefined,
    scale: (factor, pivot) => [
      ...shape.scale(factor, innerPivot(pivot)),
      ...scaleOffset(factor, isEmitter(pivot) ? ["offset", "offset_variance"] : ["offset_variance"]),
    ],
  };
}

/** `target` is where a line with `to_target` ends. A plain point has no shape. */
export function shapeOf(emitter: Keys, target: Vector): Shape | undefined {
  const keys = emitter.at("shape");
  const type = keys.text("type");
  if (type === "box") return withOffset(keys, boxShape(keys));
  if (type === "line") return withOffset(keys, lineShape(keys, target));
  if (type === "mesh") return withOffset(keys, meshShape(keys));
  if (type === "polar") return withOffset(keys, polarShape(keys));
  if (type === "points")
    return withOffset(
      keys,
      pointsShape(keys, turnsBirths(keys) || emitter.get("orientation", "align") === "shape"),
    );
  if (["sphere", "hemisphere", "disc", "ring", "cone"].includes(type))
    return withOffset(keys, roundShape(keys, type));
  return keys.has("offset") || keys.has("offset_variance") ? withOffset(keys, POINT) : undefined;
}

/** A shape as a part of its own, which rotates and scales about its centre. */
export function shapePart(keys: Keys, { centre, rotate, scale, ...rest }: Shape, space: Space): Part {
  return {
    ...rest,
    path: keys.path,
    name: "Shape",
    kind: "shape",
    space,
    origin: centre,
    marked: rest.outline.length === 0,
    rotate: rotate && ((by) => rotate(by, centre)),
    scale: (factor) => scale(factor, centre),
  };
}

export function lineEndParts(keys: Keys, space: Space): Part[] {
  return (keys.text("type") === "line" ? endsOf(keys) : []).map((end) => ({
    path: [...keys.path, end],
    name: end === "to" ? "End of the line" : "Start of the line",
    kind: "shape",
    space: spaceAt(space, keys.vector("offset")),
    origin: keys.vector(end),
    outline: [],
    marked: true,
    move: (offset) => keys.move(end, offset),
  }));
}
