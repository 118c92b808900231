/** The lines of simple solids, and the dimensions that several kinds of part share. */
import { each, moved, type Vector } from "../view/vector";
import type { Dimension, Keys, Polyline } from "./part";
import { AXES, basisAround, midpoint, RADIANS, ZERO } from "./space";

const DEGREES_PER_SEGMENT = 7.5;

export type Basis = [Vector, Vector];

export const onCircle = ([u, v]: Basis, radius: number, degrees: number, centre = ZERO) =>
  moved(moved(centre, u, radius * Math.cos(degrees * RADIANS)), v, radius * Math.sin(degrees * RADIANS));

export function arc(basis: Basis, radius: number, centre = ZERO, from = 0, to = 360): Polyline {
  const span = Math.min(Math.max(to - from, 0), 360);
  const segments = Math.max(Math.ceil(span / DEGREES_PER_SEGMENT), 1);
  return Array.from({ length: segments + 1 }, (_, at) =>
    onCircle(basis, radius, from + (span * at) / segments, centre),
  );
}

/** With `half`, only the side that `axis` points to. */
export function sphere(radius: number, centre = ZERO, axis = AXES[2], half = false): Polyline[] {
  const [u, v] = basisAround(axis);
  const to = half ? 180 : 360;
  return [arc([u, v], radius, centre), ...[u, v].map((side) => arc([side, axis], radius, centre, 0, to))];
}

export function box(min: Vector, max: Vector): Polyline[] {
  const corner = (bits: number) => each((i) => ((bits >> i) & 1 ? max : min)[i]);
  const loops = [0, 4].map((z) => [0, 1, 3, 2, 0].map((xy) => corner(xy + z)));
  return [...loops, ...[0, 1, 2, 3].map((xy) => [corner(xy), corner(xy + 4)])];
}

/** A line with an arrowhead. */
export function arrow(from: Vector, direction: Vector, size: number): Polyline[] {
  const [to, neck] = [moved(from, direction, size), moved(from, direction, 0.88 * size)];
  const barbs = basisAround(direction).map((side) => [
    moved(neck, side, 0.04 * size),
    to,
    moved(neck, side, -0.04 * size),
  ]);
  return [[from, to], ...barbs];
}

export const mapLines = (lines: Polyline[], map: (point: Vector) => Vector) =>
  lines.map((line) => line.map(map));

/** The key `radius`, with a dot in any of these directions from the centre. */
export function radiusOf(keys: Keys, value: number, centre: Vector, directions: Vector[] = AXES): Dimension {
  return {
    name: "Radius",
    value,
    unit: "m",
    min: 0,
    places: directions.map((along) => ({ at: moved(centre, along, value), along })),
    set: (radius) => keys.set("radius", radius),
  };
}

/** The six faces of the box between the keys `min` and `max`. `place` rotates it into the part's space. */
export function facesOf(keys: Keys, place = (point: Vector) => point): Dimension[] {
  const corners = { min: keys.vector("min"), max: keys.vector("max") };
  const centre = midpoint(corners.min, corners.max);
  return ([0, 1, 2] as const).flatMap((axis) =>
    (["min", "max"] as const).map((key): Dimension => {
      const value = corners[key][axis];
      const at = place(centre.with(axis, value) as Vector);
      return {
        name: `${key === "min" ? "Min" : "Max"} ${"XYZ".charAt(axis)}`,
        value,
        unit: "m",
        ...(key === "min" ? { max: corners.max[axis] } : { min: corners.min[axis] }),
        places: [{ at, along: place(AXES[axis]) }],
        set: (to) => keys.set(key, corners[key].with(axis, to)),
      };
    }),
  );
}
