/** From the world to the view's CSS pixels, and back. */
import { axesOf, fitToAspect, tanHalfFov, type Camera } from "../view/camera";
import { dot, minus, moved, unit, type Vector } from "../view/vector";
import type { Polyline } from "./part";

/** From the view's top left corner. */
export type Pixel = [number, number];

/** Lines are cut this many metres in front of the eye. */
const NEAR = 0.02;

export const pixelsBetween = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Projection {
  readonly eye: Vector;
  readonly axes: ReturnType<typeof axesOf>;
  /** The pixels that a metre takes, one metre from the eye. */
  private readonly focalLength: number;

  constructor(
    readonly camera: Camera,
    private readonly width: number,
    private readonly height: number,
  ) {
    this.eye = camera.eye;
    this.axes = axesOf(camera);
    this.focalLength = height / 2 / tanHalfFov(fitToAspect(camera, width / height));
  }

  depthOf(point: Vector): number {
    return dot(minus(point, this.eye), this.axes.forward);
  }

  isInFront(point: Vector): boolean {
    return this.depthOf(point) > NEAR;
  }

  metresPerPixel(at: Vector): number {
    return this.depthOf(at) / this.focalLength;
  }

  /** For a point in front of the eye. */
  project(point: Vector): Pixel {
    const [offset, size] = [minus(point, this.eye), this.metresPerPixel(point)];
    return [
      this.width / 2 + dot(offset, this.axes.right) / size,
      this.height / 2 - dot(offset, this.axes.up) / size,
    ];
  }

  /** The unit direction from the eye. */
  rayThrough([x, y]: Pixel): Vector {
    const { forward, right, up } = this.axes;
    const [across, down] = [(x - this.width / 2) / this.focalLength, (y - this.height / 2) / this.focalLength];
    return unit(moved(moved(forward, right, across), up, -down));
  }

  /** Where the pixel's ray meets a plane, if it does. */
  onPlane(pixel: Pixel, point: Vector, normal: Vector): Vector | undefined {
    const ray = this.rayThrough(pixel);
    const distance = dot(minus(point, this.eye), normal) / dot(ray, normal);
    return distance > 0 && Number.isFinite(distance) ? moved(this.eye, ray, distance) : undefined;
  }

  /** How many times `along` from `point` the line is where it passes the pixel. Past the line's vanishing
   * point there is no answer. */
  onLine(pixel: Pixel, point: Vector, along: Vector): number | undefined {
    const depth = this.depthOf(point);
    const [start, near] = [this.project(point), this.project(moved(point, unit(along), depth / 1000))];
    const [x, y] = [near[0] - start[0], near[1] - start[1]];
    const share = ((pixel[0] - start[0]) * x + (pixel[1] - start[1]) * y) / (x * x + y * y);
    const ray = this.rayThrough([start[0] + share * x, start[1] + share * y]);
    const across = moved(along, ray, -dot(along, ray));
    const steps = dot(minus(this.eye, point), across) / dot(along, across);
    return Number.isFinite(steps) && this.isInFront(moved(point, along, steps)) ? steps : undefined;
  }

  /** SVG path data, without what is behind the eye. */
  pathOf(lines: Polyline[]): string {
    const command = (letter: string, point: Vector) => {
      const [x, y] = this.project(point);
      return `${letter}${x.toFixed(1)} ${y.toFixed(1)}`;
    };
    let path = "";
    for (const line of lines)
      line.forEach((point, at) => {
        const before = line[at - 1];
        const isInFront = this.isInFront(point);
        if (before && this.isInFront(before) !== isInFront) {
          const share = (NEAR - this.depthOf(before)) / (this.depthOf(point) - this.depthOf(before));
          path += command(isInFront ? "M" : "L", moved(before, minus(point, before), share));
        }
        if (isInFront) path += command(before ? "L" : "M", point);
      });
    return path;
  }
}
