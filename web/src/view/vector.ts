/** Arithmetic on vectors of three numbers. */
export type Vector = [number, number, number];

export const each = (value: (axis: 0 | 1 | 2) => number): Vector => [value(0), value(1), value(2)];
export const minus = (a: Vector, b: Vector) => each((i) => a[i] - b[i]);
export const moved = (from: Vector, along: Vector, by: number) => each((i) => from[i] + along[i] * by);
export const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vector) => Math.hypot(...a);
export const unit = (a: Vector) => each((i) => a[i] / (length(a) || 1));
export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
