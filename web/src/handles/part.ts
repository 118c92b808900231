/** A part of an effect that has an outline and handles, such as an emitter, its shape or one of its forces. */
import { asList, isNumbers, valueAt, type Json, type JsonObject, type Path } from "../model/json";
import { unit, type Vector } from "../view/vector";
import {
  compose,
  fromAngles,
  NO_ROTATION,
  plus,
  rotate,
  rotatedExtent,
  toAngles,
  ZERO,
  type Quaternion,
  type Space,
} from "./space";

export type Polyline = Vector[];
/** Keys of the file, each with its new value. */
export type Edits = [Path, Json][];

/** One number of a part that a dot on its outline changes, such as a radius. */
export interface Dimension {
  name: string;
  value: number;
  unit: "m" | "m/s" | "°";
  min?: number;
  max?: number;
  /** Where the dot may be, and how far it moves as the value grows by 1. The view picks the clearest place.
   * The dot of an angle moves `around` an axis through the part's origin. */
  places: { at: Vector; along: Vector; around?: Vector }[];
  set: (value: number) => Edits;
}

/** All points and directions are in `space`, which is the space of the part's keys. */
export interface Part {
  path: Path;
  name: string;
  kind: "item" | "shape" | "velocity" | "force" | "collider" | "bounds" | "target";
  space: Space;
  origin: Vector;
  outline: Polyline[];
  /** Whether its origin has a marker to click. */
  marked?: boolean;
  move?: (offset: Vector) => Edits;
  /** About the origin. */
  rotate?: (rotation: Quaternion) => Edits;
  /** The only axis that it can rotate about. */
  onlyAxis?: number;
  /** About the origin. */
  scale?: (factor: number) => Edits;
  dimensions?: Dimension[];
}

/** An object of the file. While the file has an error, a key of the wrong type reads as its default. */
export class Keys {
  constructor(
    readonly root: JsonObject,
    readonly path: Path = [],
  ) {}

  get up(): Vector {
    return this.root.up === "z" ? [0, 0, 1] : [0, 1, 0];
  }
  get(...keys: Path): Json | undefined {
    return valueAt(this.root, [...this.path, ...keys]);
  }
  has(...keys: Path): boolean {
    return this.get(...keys) !== undefined;
  }
  at(...keys: Path): Keys {
    return new Keys(this.root, [...this.path, ...keys]);
  }
  list(key: string, limit = Infinity): Keys[] {
    return asList(this.get(key))
      .slice(0, limit)
      .map((_, index) => this.at(key, index));
  }
  text(key: string, otherwise = ""): string {
    const value = this.get(key);
    return typeof value === "string" ? value : otherwise;
  }
  number(key: string, otherwise = 0): number {
    const value = this.get(key);
    return typeof value === "number" ? value : otherwise;
  }
  /** The two ends of a range, which may be written as one number. */
  range(key: string, otherwise = 0): [number, number] {
    const value = [this.get(key)].flat();
    const [low = otherwise, high = low] = value.filter((each) => typeof each === "number");
    return [low, high];
  }
  vector(key: string, otherwise = ZERO): Vector {
    const value = this.get(key);
    return isVector(value) ? value : otherwise;
  }
  quaternion(key: string): Quaternion {
    const value = this.get(key);
    const size = isNumbers(value) && value.length === 4 ? Math.hypot(...value) : 0;
    return size > 0 ? ((value as number[]).map((each) => each / size) as Quaternion) : NO_ROTATION;
  }

  set(key: string, value: Json): Edits {
    return [[[...this.path, key], value]];
  }
  /** A number that the offset leaves alone keeps all of its digits. */
  move(key: string, offset: Vector): Edits {
    const before = this.vector(key);
    return this.set(
      key,
      plus(before, offset).map((value, i) => (offset[i] === 0 ? value : round(value, 6))),
    );
  }
  /** For a number, a range or a vector. A key that is left out stays so, unless its default is given. */
  multiply(key: string, factor: number, otherwise?: Json): Edits {
    const value = this.get(key) ?? otherwise;
    if (typeof value === "number") return this.set(key, tidy(value * factor));
    return isNumbers(value)
      ? this.set(
          key,
          value.map((each) => tidy(each * factor)),
        )
      : [];
  }
  setDirection(key: string, direction: Vector): Edits {
    return this.set(key, roundAll(unit(direction), 3));
  }
  rotateQuaternion(key: string, by: Quaternion): Edits {
    const rotation = compose(by, this.quaternion(key));
    const sign = rotation[3] < 0 ? -1 : 1;
    return this.set(
      key,
      rotation.map((each) => round(sign * each, 4)),
    );
  }
  rotateAngles(key: string, by: Quaternion): Edits {
    return this.set(key, rotatedAngles(this.vector(key), by));
  }
  /** For a point or a vector. A key that is left out stays so. */
  rotateVector(key: string, by: Quaternion): Edits {
    return this.has(key) ? this.set(key, tidyPoints([rotate(by, this.vector(key))]).flat()) : [];
  }
  rotateVariance(key: string, by: Quaternion): Edits {
    return this.has(key) ? this.set(key, tidyPoints([rotatedExtent(this.vector(key), by)]).flat()) : [];
  }
}

export const isVector = (value: Json | undefined): value is Vector => isNumbers(value) && value.length === 3;

export const rotatedAngles = (angles: Vector, by: Quaternion) =>
  roundAll(toAngles(compose(by, fromAngles(angles))), 1);

/** Never gives -0. */
export const round = (value: number, decimals: number) => Number(value.toFixed(decimals)) + 0;
const roundAll = (values: number[], decimals: number) => values.map((each) => round(each, decimals));
/** Three significant digits, and every digit before the point. */
export const tidy = (value: number) => (Math.abs(value) < 100 ? Number(value.toPrecision(3)) : round(value, 0));

/** Points to the nearest millimetre, or to three significant digits if they are all very near the origin. */
export function tidyPoints(points: Vector[]): number[][] {
  const largest = points.reduce((most, point) => Math.max(most, ...point.map(Math.abs)), 1e-6);
  const decimals = Math.max(3, 2 - Math.floor(Math.log10(largest)));
  return points.map((point) => roundAll(point, decimals));
}
