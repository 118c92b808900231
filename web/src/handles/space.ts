/** Rotations and coordinate spaces, with the effect file's conventions. Angles are in degrees. */
import { quat, vec3 } from "gl-matrix";
import { cross, dot, each, length, minus, moved, unit, type Vector } from "../view/vector";

export type Quaternion = [number, number, number, number];

/** Points in it are scaled, then rotated, then moved. */
export interface Space {
  position: Vector;
  rotation: Quaternion;
  scale: Vector;
}

export const ZERO: Vector = [0, 0, 0];
export const AXES: [Vector, Vector, Vector] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
export const NO_ROTATION: Quaternion = [0, 0, 0, 1];
export const WORLD: Space = { position: ZERO, rotation: NO_ROTATION, scale: [1, 1, 1] };
export const RADIANS = Math.PI / 180;

export const plus = (a: Vector, b: Vector) => moved(a, b, 1);
export const times = (a: Vector, factor: number) => each((i) => a[i] * factor);
export const midpoint = (a: Vector, b: Vector) => times(plus(a, b), 0.5);
/** The part of `a` that is at right angles to the unit vector `normal`. */
export const reject = (a: Vector, normal: Vector) => moved(a, normal, -dot(a, normal));

export const rotate = (by: Quaternion, a: Vector) => vec3.transformQuat([0, 0, 0], a, by) as Vector;
export const inverse = (q: Quaternion) => quat.conjugate([0, 0, 0, 1], q) as Quaternion;
/** `second` applies after `first`. */
export const compose = (second: Quaternion, first: Quaternion) =>
  quat.multiply([0, 0, 0, 1], second, first) as Quaternion;
export const rotationAbout = (axis: Vector, degrees: number) =>
  quat.setAxisAngle([0, 0, 0, 1], axis, degrees * RADIANS) as Quaternion;

/** Of a rotation that is about this unit axis. */
export const angleAbout = (axis: Vector, [x, y, z, w]: Quaternion) =>
  (2 * Math.atan2(dot([x, y, z], axis), w)) / RADIANS;

/** Euler angles apply in the order Z, X, Y. */
export const fromAngles = ([x, y, z]: Vector) =>
  compose(rotationAbout(AXES[1], y), compose(rotationAbout(AXES[0], x), rotationAbout(AXES[2], z)));

/** Every rotation has two sets of Euler angles. This gives the set with the smaller angles. */
export function toAngles(rotation: Quaternion): Vector {
  const [right, up, front] = AXES.map((axis) => rotate(rotation, axis)) as typeof AXES;
  const level = Math.hypot(front[0], front[2]);
  const x = Math.atan2(-front[1], level) / RADIANS;
  if (level < 1e-5) return [x, Math.atan2(-right[2], right[0]) / RADIANS, 0];
  const [y, z] = [Math.atan2(front[0], front[2]) / RADIANS, Math.atan2(right[1], up[1]) / RADIANS];
  const opposite = (angle: number) => (angle > 0 ? angle - 180 : angle + 180);
  const first: Vector = [x, y, z];
  const second: Vector = [-opposite(x), opposite(y), opposite(z)];
  const total = (angles: Vector) => angles.reduce((sum, angle) => sum + Math.abs(angle), 0);
  return total(second) < total(first) - 1e-3 ? second : first;
}

/** Two unit vectors that make a right-handed basis with the unit vector `axis`. The first is near `start`. */
export function basisAround(axis: Vector, start = AXES[Math.abs(axis[0]) < 0.9 ? 0 : 1]): [Vector, Vector] {
  const first = unit(reject(start, axis));
  return [first, cross(axis, first)];
}

/** Half the sides of a box that must stay along the axes: the one with the same variance along each as the rotated
 * box. Unlike the box around that, it does not grow with every rotation. */
export function rotatedExtent(half: Vector, by: Quaternion): Vector {
  const edges = AXES.map((axis, at) => rotate(by, times(axis, half[at] ?? 0)));
  return each((i) => Math.hypot(...edges.map((edge) => edge[i])));
}

export const directionOr = (a: Vector, otherwise: Vector) => (length(a) > 0 ? unit(a) : otherwise);

export const vectorToWorld = ({ rotation, scale }: Space, a: Vector) =>
  rotate(
    rotation,
    each((i) => a[i] * scale[i]),
  );
export const toWorld = (space: Space, point: Vector) => plus(space.position, vectorToWorld(space, point));

export function fromWorld({ position, rotation, scale }: Space, point: Vector): Vector {
  const scaled = rotate(inverse(rotation), minus(point, position));
  return each((i) => scaled[i] / scale[i]);
}

/** The same axes, with their origin at `point` of the space. */
export const spaceAt = (space: Space, point: Vector): Space => ({ ...space, position: toWorld(space, point) });
