/** An emitter's forces and colliders. What has no size of its own is outlined `reach` metres across. */
import { isNumbers } from "../model/json";
import { each, moved, type Vector } from "../view/vector";
import type { Dimension, Keys, Part, Polyline } from "./part";
import { AXES, basisAround, directionOr, plus, rotate, times, type Space } from "./space";
import { arc, arrow, box, mapLines, radiusOf, sphere } from "./wireframe";

const MAX_TERRAIN_LINES = 17;
const PLANE_LINES = [-2, -1, 0, 1, 2];

function placedPart(keys: Keys, kind: "force" | "collider", space: Space): Part {
  const number = Number(keys.path.at(-1)) + 1;
  return {
    path: keys.path,
    name: `${kind === "force" ? "Force" : "Collider"} ${number}: ${keys.text("type").replace("_", " ")}`,
    kind,
    space,
    origin: keys.vector("position"),
    outline: [],
    marked: true,
    move: (offset) => keys.move("position", offset),
  };
}

export function forcePart(keys: Keys, space: Space, reach: number): Part {
  const part = placedPart(keys, "force", space);
  const { origin } = part;
  const [type, radius] = [keys.text("type"), keys.number("radius")];
  const isAroundLine = type === "tangential" || type === "vortex";
  const hasAxis = isAroundLine || ["drift", "veer", "directional"].includes(type);
  const axis = directionOr(keys.vector("axis"), keys.up);
  const basis = basisAround(axis);
  const size = Math.max(radius, reach);
  const limit = isAroundLine ? [arc(basis, radius, origin)] : sphere(radius, origin, axis);
  return {
    ...part,
    outline: [
      ...(hasAxis ? arrow(moved(origin, axis, -size / 2), axis, 1.5 * size) : []),
      ...(radius > 0 ? limit : []),
    ],
    rotate: hasAxis ? (by) => keys.setDirection("axis", rotate(by, axis)) : undefined,
    scale: radius > 0 ? (factor) => keys.multiply("radius", factor) : undefined,
    dimensions: [radiusOf(keys, radius, origin, basis)],
  };
}

/** In a box of size 1 around the origin. A large grid is sampled evenly. */
function terrain(keys: Keys): Polyline[] {
  const [heights, columns] = [keys.get("heights"), keys.number("columns")];
  if (!isNumbers(heights) || columns < 2 || heights.length < 2 * columns) return [];
  const rows = Math.floor(heights.length / columns);
  const sample = (count: number) => {
    const lines = Math.min(count, MAX_TERRAIN_LINES);
    return Array.from({ length: lines }, (_, at) => Math.round((at * (count - 1)) / (lines - 1)));
  };
  const point = (column: number, row: number): Vector => {
    const [across, along] = [column / (columns - 1) - 0.5, row / (rows - 1) - 0.5];
    const height = heights[row * columns + column] ?? 0;
    return keys.up[2] ? [across, along, height] : [across, height, along];
  };
  return [
    ...sample(rows).map((row) => sample(columns).map((column) => point(column, row))),
    ...sample(columns).map((column) => sample(rows).map((row) => point(column, row))),
  ];
}

function sizedCollider(keys: Keys, part: Part): Part {
  const [size, rotation] = [keys.vector("size", [1, 1, 1]), keys.quaternion("rotation")];
  const lines = keys.text("type") === "box" ? box([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]) : terrain(keys);
  const stretch = (point: Vector) => each((i) => point[i] * size[i]);
  return {
    ...part,
    outline: mapLines(lines, (point) => plus(part.origin, rotate(rotation, stretch(point)))),
    rotate: (by) => keys.rotateQuaternion("rotation", by),
    scale: (factor) => keys.multiply("size", factor, size),
    dimensions: ([0, 1, 2] as const).map((axis): Dimension => {
      const along = times(rotate(rotation, AXES[axis]), 0.5);
      return {
        name: `Size ${"XYZ".charAt(axis)}`,
        value: size[axis],
        unit: "m",
        min: 0.001,
        places: [{ at: moved(part.origin, along, size[axis]), along }],
        set: (value) => keys.set("size", size.with(axis, value)),
      };
    }),
  };
}

export function colliderPart(keys: Keys, space: Space, reach: number): Part {
  const part = placedPart(keys, "collider", space);
  const { origin } = part;
  if (keys.text("type") === "sphere") {
    const radius = keys.number("radius", 1);
    return {
      ...part,
      outline: sphere(radius, origin),
      scale: (factor) => keys.multiply("radius", factor, 1),
      dimensions: [radiusOf(keys, radius, origin)],
    };
  }
  if (keys.text("type") !== "plane") return sizedCollider(keys, part);
  const normal = directionOr(keys.vector("normal"), keys.up);
  const [u, v] = basisAround(normal);
  const point = (a: number, b: number) => moved(moved(origin, u, (a * reach) / 2), v, (b * reach) / 2);
  return {
    ...part,
    outline: [
      ...PLANE_LINES.flatMap((at) => [
        [point(at, -2), point(at, 2)],
        [point(-2, at), point(2, at)],
      ]),
      ...arrow(origin, normal, reach / 2),
    ],
    rotate: (by) => keys.setDirection("normal", rotate(by, normal)),
  };
}
