/** The kinds of region in which particles are born, before any `offset`. The origin is the emitter. */
import { asList } from "../model/json";
import { each, length, minus, moved, type Vector } from "../view/vector";
import {
  isVector,
  rotatedAngles,
  round,
  tidyPoints,
  type Dimension,
  type Edits,
  type Keys,
  type Polyline,
} from "./part";
import {
  angleAbout,
  AXES,
  basisAround,
  compose,
  directionOr,
  fromAngles,
  inverse,
  midpoint,
  plus,
  rotate,
  times,
  ZERO,
  type Quaternion,
} from "./space";
import { arc, box, facesOf, mapLines, onCircle, radiusOf, sphere } from "./wireframe";

/** A larger mesh, or a longer list of points, is sampled evenly. */
const MAX_SAMPLES = 400;
const CURVE_SEGMENTS = 36;

/** A pivot is the shape's centre or the origin. */
export interface Shape {
  centre: Vector;
  outline: Polyline[];
  dimensions?: Dimension[];
  move?: (offset: Vector) => Edits;
  rotate?: (by: Quaternion, pivot: Vector) => Edits;
  /** The only axis that it can rotate about. */
  onlyAxis?: number;
  scale: (factor: number, pivot: Vector) => Edits;
}

/** Rotates and scales a shape that is made of points. */
const throughPoints = (write: (map: (point: Vector) => Vector) => Edits) => ({
  rotate: (by: Quaternion, pivot: Vector) => write((point) => plus(pivot, rotate(by, minus(point, pivot)))),
  scale: (factor: number, pivot: Vector) => write((point) => moved(pivot, minus(point, pivot), factor)),
});

const setPoints = (keys: Keys, names: string[], map: (point: Vector) => Vector) =>
  tidyPoints(names.map((name) => map(keys.vector(name)))).flatMap((point, at) =>
    keys.set(names[at] ?? "", point),
  );

/** Also serves an emitter's bounds, which have the same corners. */
export function boxShape(keys: Keys): Shape {
  const [min, max, rotation] = [keys.vector("min"), keys.vector("max"), keys.quaternion("rotation")];
  const place = (point: Vector) => rotate(rotation, point);
  const unrotated = (point: Vector) => rotate(inverse(rotation), point);
  const setCorners = (map: (point: Vector) => Vector) => setPoints(keys, ["min", "max"], map);
  const shift = (by: Vector) => (length(by) < 1e-9 ? [] : setCorners((corner) => plus(corner, by)));
  return {
    centre: place(midpoint(min, max)),
    outline: mapLines(box(min, max), place),
    dimensions: facesOf(keys, place),
    move: (offset) =>
      keys.has("rotation")
        ? shift(unrotated(offset))
        : [...keys.move("min", offset), ...keys.move("max", offset)],
    // The key rotates the box about the emitter, so any other pivot moves the corners too.
    rotate: (by, pivot) => [
      ...keys.rotateQuaternion("rotation", by),
      ...shift(minus(rotate(inverse(compose(by, rotation)), pivot), unrotated(pivot))),
    ],
    scale: (factor, pivot) => throughPoints(setCorners).scale(factor, unrotated(pivot)),
  };
}

export const endsOf = (line: Keys) => (line.get("to_target") === true ? ["from"] : ["from", "to"]);

export function lineShape(keys: Keys, target: Vector): Shape {
  const ends = endsOf(keys);
  const [from, to] = [keys.vector("from"), ends.includes("to") ? keys.vector("to") : target];
  return {
    centre: midpoint(from, to),
    outline: [[from, to]],
    dimensions: ends.map((end) => {
      const [fixed, at] = end === "to" ? [from, to] : [to, from];
      const along = directionOr(minus(at, fixed), times(AXES[0], end === "to" ? 1 : -1));
      return {
        name: end === "to" ? "Length at the end" : "Length at the start",
        value: length(minus(to, from)),
        unit: "m",
        min: 0,
        places: [{ at, along }],
        set: (value) => setPoints(keys, [end], () => moved(fixed, along, value)),
      };
    }),
    move: (offset) => ends.flatMap((end) => keys.move(end, offset)),
    ...throughPoints((map) => setPoints(keys, ends, map)),
  };
}

const vectorsIn = (keys: Keys, key: string) =>
  asList(keys.get(key)).map((each) => (isVector(each) ? each : ZERO));
const sample = <T>(items: T[]) => items.filter((_, at) => at % Math.ceil(items.length / MAX_SAMPLES) === 0);

function vertexShape(keys: Keys, vertices: Vector[]) {
  const write = (map: (point: Vector) => Vector) => keys.set("vertices", tidyPoints(vertices.map(map)));
  return {
    centre: times(vertices.reduce(plus, ZERO), 1 / (vertices.length || 1)),
    move: (offset: Vector) => write((point) => plus(point, offset)),
    ...throughPoints(write),
  };
}

export function meshShape(keys: Keys): Shape {
  const vertices = vectorsIn(keys, "vertices");
  const outline = sample(asList(keys.get("triangles")))
    .filter(isVector)
    .map((corners) => [...corners, corners[0]].map((index) => vertices[index] ?? ZERO));
  return { ...vertexShape(keys, vertices), outline };
}

/** `showsAngles` is whether particles take the rotation of their point. */
export function pointsShape(keys: Keys, showsAngles: boolean): Shape {
  const vertices = vectorsIn(keys, "vertices");
  const shape = vertexShape(keys, vertices);
  const shown = sample(vertices);
  const size = Math.max(...shown.map((point) => length(minus(point, shape.centre))), 0.1) / 30;
  const rotateAngles = (by: Quaternion) => {
    const angles = keys.has("vertex_angles", 0) ? vectorsIn(keys, "vertex_angles") : [ZERO];
    return keys.set(
      "vertex_angles",
      angles.map((each) => rotatedAngles(each, by)),
    );
  };
  return {
    ...shape,
    outline: shown.flatMap((point) =>
      AXES.map((axis) => [moved(point, axis, -size), moved(point, axis, size)]),
    ),
    rotate: (by, pivot) => [...shape.rotate(by, pivot), ...(showsAngles ? rotateAngles(by) : [])],
  };
}

/** Its angles apply about Y last, so no other rotation could be added to them. */
export function polarShape(keys: Keys): Shape {
  const [from, to] = [keys.vector("from_angles"), keys.vector("to_angles")];
  const [axis, [near, far]] = [directionOr(keys.vector("axis"), keys.up), keys.range("distance")];
  const direction = (shares: Vector) =>
    rotate(fromAngles(each((i) => from[i] + (to[i] - from[i]) * shares[i])), axis);
  const curve = (sharesAt: (t: number) => Vector) =>
    Array.from({ length: CURVE_SEGMENTS + 1 }, (_, at) => direction(sharesAt(at / CURVE_SEGMENTS)));
  // A curve for each angle that varies, at a few values of the others. Steps vary all three together.
  const stops = (i: 0 | 1 | 2) =>
    from[i] === to[i] ? [0] : Math.abs(to[i] - from[i]) > 180 ? [0, 0.25, 0.5, 0.75] : [0, 1];
  const grid = stops(0).flatMap((x) => stops(1).flatMap((y) => stops(2).map((z): Vector => [x, y, z])));
  const varying = ([0, 1, 2] as const).filter((i) => from[i] !== to[i]);
  const curves =
    keys.number("steps") > 0
      ? [curve((t) => [t, t, t])]
      : varying.flatMap((i) =>
          grid.filter((at) => at[i] === 0).map((at) => curve((t) => at.with(i, t) as Vector)),
        );
  const outward = [direction(ZERO), direction([0.25, 0.25, 0.25])];
  const addYaw = (by: Quaternion) => [0, round(angleAbout(AXES[1], by), 3), 0] as Vector;
  return {
    centre: ZERO,
    outline: [
      ...[...new Set([near, far])].flatMap((distance) => mapLines(curves, (point) => times(point, distance))),
      ...[direction(ZERO), direction([1, 1, 1])].map((end) => [times(end, near), times(end, far)]),
    ],
    dimensions: [
      {
        ...radiusOf(keys, far, ZERO, outward),
        name: "Distance",
        set: (value) => keys.set("distance", near === far ? value : [Math.min(near, value), value]),
      },
    ],
    onlyAxis: 1,
    rotate: (by) => ["from_angles", "to_angles"].flatMap((key) => keys.move(key, addYaw(by))),
    scale: (factor) => keys.multiply("distance", factor),
  };
}

/** A disc, a ring or a cone, before its `scale` and `rotation`. */
function circularShape(keys: Keys, type: string, axis: Vector) {
  const [start, end] = keys.range("arc");
  const isArc = start !== 0 || end !== 0;
  const [from, span] = isArc ? [start, Math.min(end - start, 360)] : [0, 360];
  const basis = basisAround(axis, AXES[Math.abs(axis[0]) > 0.9999 ? 1 : 0]);
  const [radius, hole] = [keys.number("radius", 1), type === "ring" ? keys.number("inner_radius") : 0];
  const isCone = type === "cone";
  const top = times(axis, isCone ? keys.number("length", 1) : keys.number("thickness") / 2);
  const bottom = isCone ? ZERO : times(top, -1);
  const isFlat = length(top) === 0;

  const face = (centre: Vector) => [
    ...(hole > 0 ? [radius, hole] : [radius]).map((size) => arc(basis, size, centre, from, from + span)),
    ...(span < 360 ? [from, from + span] : []).map((angle) =>
      [hole, radius].map((size) => onCircle(basis, size, angle, centre)),
    ),
  ];
  const sides = (span < 360 ? [0, 1, 2, 3, 4] : [0, 1, 2, 3]).map((quarter) => {
    const angle = from + (span * quarter) / 4;
    return [onCircle(basis, isCone ? 0 : radius, angle, bottom), onCircle(basis, radius, angle, top)];
  });
  const towards = (shares: number[]) => shares.map((share) => onCircle(basis, 1, from + share * span));
  const height: Dimension = {
    name: isCone ? "Length" : "Thickness",
    value: isCone ? length(top) : 2 * length(top),
    unit: "m",
    min: 0,
    places: [{ at: top, along: times(axis, isCone ? 1 : 0.5) }],
    set: (value) => keys.set(isCone ? "length" : "thickness", value),
  };
  const outer: Dimension = {
    ...radiusOf(keys, radius, isCone ? top : ZERO, towards([0, 0.25])),
    // The hole cannot be larger than the ring.
    set: (value) => [...keys.set("radius", value), ...(value < hole ? keys.set("inner_radius", value) : [])],
  };
  const inner: Dimension = {
    ...radiusOf(keys, hole, ZERO, towards([0.5, 0.75])),
    name: "Inner radius",
    max: radius,
    set: (value) => keys.set("inner_radius", value),
  };
  return {
    outline: [...face(top), ...(isFlat || isCone ? [] : face(bottom)), ...(isFlat ? [] : sides)],
    dimensions: type === "ring" ? [outer, inner, height] : [outer, height],
  };
}

export function roundShape(keys: Keys, type: string): Shape {
  const axis = directionOr(keys.vector("axis"), keys.up);
  const radius = keys.number("radius", 1);
  const { outline, dimensions } = type.endsWith("sphere")
    ? {
        outline: sphere(radius, ZERO, axis, type === "hemisphere"),
        dimensions: [radiusOf(keys, radius, ZERO, basisAround(axis))],
      }
    : circularShape(keys, type, axis);
  const [stretch, rotation] = [keys.vector("scale"), keys.quaternion("rotation")];
  const place = (point: Vector) =>
    rotate(rotation, length(stretch) === 0 ? point : each((i) => point[i] * stretch[i]));
  // An axis alone cannot say how far a shape is turned around it.
  const needsQuaternion = ["rotation", "scale", "arc", "steps"].some((key) => keys.has(key));
  const rotateAxis = (by: Quaternion) => keys.setDirection("axis", rotate(by, axis));
  return {
    centre: ZERO,
    outline: mapLines(outline, place),
    dimensions: dimensions.map((dimension) => ({
      ...dimension,
      places: dimension.places.map(({ at, along }) => ({ at: place(at), along: place(along) })),
    })),
    rotate: needsQuaternion
      ? (by) => keys.rotateQuaternion("rotation", by)
      : type === "sphere"
        ? undefined
        : rotateAxis,
    scale: (factor) => [
      ...keys.multiply("radius", factor, 1),
      ...keys.multiply("length", factor, type === "cone" ? 1 : undefined),
      ...["inner_radius", "thickness"].flatMap((key) => keys.multiply(key, factor)),
    ],
  };
}
