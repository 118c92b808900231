/** An emitter's launch velocity, outlined as how far its particles go in a short time. */
import { cross, length, minus, unit, type Vector } from "../view/vector";
import { tidy, tidyPoints, type Dimension, type Edits, type Keys, type Part } from "./part";
import {
  AXES,
  basisAround,
  directionOr,
  midpoint,
  NO_ROTATION,
  plus,
  RADIANS,
  rotate,
  rotatedExtent,
  times,
  ZERO,
  type Quaternion,
  type Space,
} from "./space";
import { arc, arrow, box, onCircle, type Basis } from "./wireframe";

const OUTLINE_SECONDS = 0.25;

type Geometry = Pick<Part, "outline" | "dimensions" | "rotate">;

function velocityBox(keys: Keys): Geometry {
  const [min, max] = [keys.vector("min"), keys.vector("max")];
  const [centre, half] = [midpoint(min, max), times(minus(max, min), 0.5)];
  const rotateBox = (by: Quaternion): Edits => {
    const reach = rotatedExtent(half, by);
    const [low = [], high = []] = tidyPoints([
      minus(rotate(by, centre), reach),
      plus(rotate(by, centre), reach),
    ]);
    return [...keys.set("min", low), ...keys.set("max", high)];
  };
  return {
    outline: [
      ...box(times(min, OUTLINE_SECONDS), times(max, OUTLINE_SECONDS)),
      ...(length(centre) > 0 ? arrow(ZERO, unit(centre), length(centre) * OUTLINE_SECONDS) : []),
    ],
    rotate: rotateBox,
  };
}

function velocityCone(keys: Keys): Geometry {
  // The default is +Y whichever axis is up.
  const direction = directionOr(keys.vector("direction"), AXES[1]);
  const [normal, spread, [low, high]] = [keys.vector("normal"), keys.number("spread"), keys.range("speed")];
  const fastest = Math.abs(low) > Math.abs(high) ? low : high;
  if (fastest === 0) return { outline: [] };
  const [speed, ahead] = [Math.abs(fastest), times(direction, Math.sign(fastest))];
  const reach = speed * OUTLINE_SECONDS;
  const fanSide = cross(normal, ahead);
  const sides: Vector[] = length(fanSide) > 0 ? [unit(fanSide)] : basisAround(ahead);
  const planes = sides.map((side): Basis => [ahead, side]);
  const edges = planes.map((plane) => {
    const rim = arc(plane, reach, ZERO, -spread, spread);
    return spread < 180 ? [ZERO, ...rim, ZERO] : rim;
  });
  const [sine, cosine] = [Math.sin(spread * RADIANS), Math.cos(spread * RADIANS)];
  const rims = sides.length > 1 ? [arc(basisAround(ahead), reach * sine, times(ahead, reach * cosine))] : [];
  const dimensions: Dimension[] = [
    {
      name: "Speed",
      value: speed,
      unit: "m/s",
      min: tidy(speed / 100),
      places: [{ at: times(ahead, reach), along: times(ahead, OUTLINE_SECONDS) }],
      set: (value) => keys.multiply("speed", value / speed),
    },
    {
      name: "Spread",
      value: spread,
      unit: "°",
      min: 0,
      max: 180,
      places: planes.map((plane) => ({
        at: onCircle(plane, reach, spread),
        along: onCircle(plane, reach * RADIANS, spread + 90),
        around: cross(...plane),
      })),
      set: (value) => keys.set("spread", value),
    },
  ];
  return {
    outline: [...arrow(ZERO, ahead, reach), ...(spread > 0 ? [...edges, ...rims] : [])],
    dimensions,
    rotate: (by) => [
      ...keys.setDirection("direction", rotate(by, direction)),
      ...(length(normal) > 0 ? keys.setDirection("normal", rotate(by, normal)) : []),
    ],
  };
}

const SCALED_KEYS = ["min", "max", "speed", "radial", "world", "acceleration", "acceleration_variance"];

export function velocityPart(keys: Keys, space: Space): Part {
  const geometry = keys.has("min") ? velocityBox(keys) : velocityCone(keys);
  const rotateAll = (by: Quaternion) => [
    ...(geometry.rotate?.(by) ?? []),
    ...keys.rotateVector("acceleration", by),
    ...keys.rotateVariance("acceleration_variance", by),
  ];
  return {
    path: keys.path,
    name: "Velocity",
    kind: "velocity",
    space,
    origin: ZERO,
    ...geometry,
    rotate: rotateAll(NO_ROTATION).length > 0 ? rotateAll : undefined,
    scale: (factor) => SCALED_KEYS.flatMap((key) => keys.multiply(key, factor)),
  };
}
