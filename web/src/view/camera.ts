/** An orbit camera. Angles are in radians, but for the field of view. */
import type { Box } from "../engine/engine";
import { clamp, cross, dot, each, length, minus, moved, unit, type Vector } from "./vector";

export interface Camera {
  eye: Vector;
  target: Vector;
  up: Vector;
  /** Vertical, in degrees. */
  fov: number;
}

const STEEPEST = 1.55;
const X: Vector = [1, 0, 0];

export const distanceOf = (camera: Camera) => length(minus(camera.eye, camera.target));

/** Half the view's height, one metre from the eye. */
export const riseOf = (camera: Camera) => Math.tan((camera.fov * Math.PI) / 360);

export function axesOf(camera: Camera) {
  const forward = unit(minus(camera.target, camera.eye));
  const side = cross(forward, camera.up);
  const right = length(side) > 1e-6 ? unit(side) : X;
  return { forward, right, up: cross(right, forward) };
}

function placed(camera: Camera, yaw: number, pitch: number, distance: number): Camera {
  const front = cross(X, camera.up);
  const level = each((i) => front[i] * Math.cos(yaw) + X[i] * Math.sin(yaw));
  const back = each((i) => level[i] * Math.cos(pitch) + camera.up[i] * Math.sin(pitch));
  return { ...camera, eye: moved(camera.target, back, clamp(distance, 0.15, 1e5)) };
}

export function orbit(camera: Camera, yaw: number, pitch: number, zoom = 1): Camera {
  const back = unit(minus(camera.eye, camera.target));
  return placed(
    camera,
    Math.atan2(dot(back, X), dot(back, cross(X, camera.up))) + yaw,
    clamp(Math.asin(clamp(dot(back, camera.up), -1, 1)) + pitch, -STEEPEST, STEEPEST),
    distanceOf(camera) * zoom,
  );
}

/** Moves it sideways and up, in heights of the view. */
export function pan(camera: Camera, x: number, y: number): Camera {
  const { right, up } = axesOf(camera);
  const height = 2 * riseOf(camera) * distanceOf(camera);
  const shift = (point: Vector) => moved(moved(point, right, x * height), up, y * height);
  return { ...camera, eye: shift(camera.eye), target: shift(camera.target) };
}

/** Looks at the box from the front and a little above, with some room around it. */
export function frame(camera: Camera, { min, max }: Box, aspect: number): Camera {
  if (min[0] > max[0]) return placed({ ...camera, target: camera.up }, 0.4, 0.25, 6);
  const [width, ...others] = minus(max, min);
  const [height, depth] = camera.up[1] ? others : [others[1], others[0]];
  const across = Math.hypot(width, depth);
  const distance = (0.65 * Math.max(height, across / aspect)) / riseOf(camera) + across / 2;
  return placed({ ...camera, target: each((i) => (min[i] + max[i]) / 2) }, 0.4, 0.25, distance);
}
