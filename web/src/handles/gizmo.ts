/** The handles of one part: where each is on the screen, and what dragging it does to the file. */
import { gridSpacing } from "../view/grid";
import { clamp, cross, dot, each, length, minus, moved, unit, type Vector } from "../view/vector";
import { round, type Dimension, type Edits, type Part, type Polyline } from "./part";
import { pixelsBetween, type Pixel, type Projection } from "./projection";
import { AXES, basisAround, RADIANS, reject, rotate, rotationAbout, toWorld, vectorToWorld } from "./space";
import { arc, type Basis } from "./wireframe";

export type Mode = "move" | "rotate" | "scale";

export interface Change {
  edits: Edits;
  /** The new value, to show beside the pointer. */
  text: string;
}

export interface Handle {
  name: string;
  kind: "arrow" | "plane" | "free" | "ring" | "dot" | "scale";
  /** 0, 1 or 2, for its colour. */
  axis?: number;
  /** The point to hold it by. */
  grip: Pixel;
  /** In world space. */
  lines: Polyline[];
  /** It is seen so nearly edge-on that only the keyboard can move it. */
  edgeOn?: boolean;
  /** Gives nothing while the pointer is where the handle cannot follow. */
  drag: (from: Pixel, to: Pixel, snaps: boolean) => Change | undefined;
  /** Moves it by a number of the keyboard's steps, or of the snapping steps. */
  nudge?: (steps: number, snaps: boolean) => Change;
}

/** Sizes on the screen, in pixels. */
const ARROW_PIXELS = 84;
const RING_PIXELS = 72;
/** Dragging this far doubles or halves a scale. */
const DOUBLING_PIXELS = 100;
/** A dot keeps this far from the origin, and from where its value is 0. */
const DOT_CLEARANCE_PIXELS = 24;

/** What a value is rounded to in a drag, what it snaps to, and what a key press adds. */
interface Steps {
  fine: number;
  snap: number;
  key: number;
}
const ANGLE_STEPS: Steps = { fine: 1, snap: 15, key: 1 };
const FACTOR_STEPS: Steps = { fine: 0.01, snap: 0.25, key: 0.02 };

const AXIS_INDICES = [0, 1, 2] as const;
const toMultiple = (value: number, step: number) => round(Math.round(value / step) * step, 9);
const settle = (value: number, steps: Steps, snaps: boolean) =>
  toMultiple(value, snaps ? steps.snap : steps.fine);
const nudged = (value: number, count: number, steps: Steps, snaps: boolean) =>
  snaps ? toMultiple(value + count * steps.snap, steps.snap) : round(value + count * steps.key, 6);

/** For a value that moves its handle at `at` by `metres` for each unit. A drag rounds it to about a pixel. */
function lengthSteps(view: Projection, at: Vector, metres: number): Steps {
  const powerOfTen = (value: number) => 10 ** Math.round(Math.log10(value));
  const grid = gridSpacing(view.camera) * powerOfTen(1 / metres);
  return { fine: powerOfTen(view.metresPerPixel(at) / metres), snap: grid / 4, key: grid / 10 };
}

function distanceDragged(view: Projection, at: Vector, along: Vector, from: Pixel, to: Pixel) {
  const [start, end] = [view.onLine(from, at, along), view.onLine(to, at, along)];
  return start === undefined || end === undefined ? undefined : end - start;
}

/** Anticlockwise about a unit axis, in degrees. A circle that is seen from its edge rolls as a wheel would. */
function angleDragged(view: Projection, centre: Vector, axis: Vector, radius: number, from: Pixel, to: Pixel) {
  const toEye = unit(minus(view.eye, centre));
  if (Math.abs(dot(toEye, axis)) < 0.35) {
    const distance = distanceDragged(view, centre, unit(cross(axis, toEye)), from, to);
    return distance === undefined ? undefined : distance / radius / RADIANS;
  }
  const [start, end] = [view.onPlane(from, centre, axis), view.onPlane(to, centre, axis)];
  if (!start || !end) return undefined;
  const [a, b] = [minus(start, centre), minus(end, centre)];
  return Math.atan2(dot(cross(a, b), axis), dot(a, b)) / RADIANS;
}

/** How much of a direction's length shows at this point: 0 if it points at the eye, and 1 if across. */
const visibleShare = (view: Projection, at: Vector, direction: Vector) =>
  length(reject(unit(direction), unit(minus(at, view.eye))));

function moveHandles({ space, origin }: Part, move: (offset: Vector) => Edits, view: Projection): Handle[] {
  const centre = toWorld(space, origin);
  const size = ARROW_PIXELS * view.metresPerPixel(centre);
  const directions = AXES.map((axis) => rotate(space.rotation, axis)) as typeof AXES;
  const stepsOf = (axis: 0 | 1 | 2) => lengthSteps(view, centre, space.scale[axis]);
  const moveTo = (to: Vector): Change => {
    const offset = minus(to, origin);
    return { edits: length(offset) > 0 ? move(offset) : [], text: to.map((x) => round(x, 4)).join(", ") };
  };
  const slide = (axes: readonly number[], offset: (axis: 0 | 1 | 2) => number, snaps: boolean) =>
    moveTo(each((i) => (axes.includes(i) ? settle(origin[i] + offset(i), stepsOf(i), snaps) : origin[i])));
  const dragInPlane = (normal: Vector, axes: readonly number[]) => (from: Pixel, to: Pixel, snaps: boolean) => {
    const [start, end] = [view.onPlane(from, centre, normal), view.onPlane(to, centre, normal)];
    return start && end && slide(axes, (i) => dot(minus(end, start), directions[i]) / space.scale[i], snaps);
  };

  const arrows = AXIS_INDICES.map((axis): Handle => {
    const [direction, along] = [directions[axis], vectorToWorld(space, AXES[axis])];
    const tip = moved(centre, direction, size);
    return {
      name: `Move ${"XYZ".charAt(axis)}`,
      kind: "arrow",
      axis,
      grip: view.project(tip),
      lines: [[moved(centre, direction, 0.12 * size), tip]],
      edgeOn: visibleShare(view, centre, direction) < 0.15,
      drag(from, to, snaps) {
        const distance = distanceDragged(view, centre, along, from, to);
        return distance === undefined ? undefined : slide([axis], () => distance, snaps);
      },
      nudge: (count, snaps) =>
        moveTo(each((i) => (i === axis ? nudged(origin[i], count, stepsOf(i), snaps) : origin[i]))),
    };
  });
  const planes = AXIS_INDICES.flatMap((axis): Handle[] => {
    if (Math.abs(dot(directions[axis], unit(minus(centre, view.eye)))) < 0.2) return [];
    const axes = AXIS_INDICES.filter((other) => other !== axis);
    const [u, v] = axes.map((other) => directions[other]) as Basis;
    const corner = (a: number, b: number) => moved(moved(centre, u, a * size), v, b * size);
    const [near, far] = [0.3, 0.52];
    return [
      {
        name: `Move ${axes.map((other) => "XYZ".charAt(other)).join("")}`,
        kind: "plane",
        axis,
        grip: view.project(corner((near + far) / 2, (near + far) / 2)),
        lines: [
          [corner(near, near), corner(far, near), corner(far, far), corner(near, far), corner(near, near)],
        ],
        drag: dragInPlane(directions[axis], axes),
      },
    ];
  });
  const drag = dragInPlane(view.axes.forward, AXIS_INDICES);
  return [...planes, ...arrows, { name: "Move", kind: "free", grip: view.project(centre), lines: [], drag }];
}

function rotateHandles(part: Part, write: NonNullable<Part["rotate"]>, view: Projection): Handle[] {
  const centre = toWorld(part.space, part.origin);
  const radius = RING_PIXELS * view.metresPerPixel(centre);
  const toEye = unit(minus(view.eye, centre));
  const rings = AXIS_INDICES.filter((axis) => axis === (part.onlyAxis ?? axis)).map((axis) => {
    const normal = rotate(part.space.rotation, AXES[axis]);
    // Only the near half of a ring is drawn, unless the whole ring faces the eye.
    const tilt = length(reject(toEye, normal));
    const span = Math.acos(Math.max((-0.6 * (1 - tilt)) / tilt ** 2, -1)) / RADIANS;
    const line = arc(basisAround(normal, tilt > 1e-3 ? toEye : undefined), radius, centre, -span, span);
    return { axis, normal, line, pixels: line.map((point) => view.project(point)) };
  });
  return rings.map(({ axis, normal, line, pixels }) => {
    const others = rings.flatMap((ring) => (ring.axis === axis ? [] : ring.pixels));
    const room = (pixel: Pixel) => Math.min(...others.map((other) => pixelsBetween(pixel, other)));
    const rotateBy = (degrees: number): Change => ({
      edits: degrees === 0 ? [] : write(rotationAbout(AXES[axis], degrees)),
      text: `${degrees}°`,
    });
    return {
      name: `Rotate ${"XYZ".charAt(axis)}`,
      kind: "ring",
      axis,
      grip: pixels.slice(2, -2).reduce((best, pixel) => (room(pixel) > room(best) ? pixel : best)),
      lines: [line],
      drag(from, to, snaps) {
        const degrees = angleDragged(view, centre, normal, radius, from, to);
        return degrees === undefined ? undefined : rotateBy(settle(degrees, ANGLE_STEPS, snaps));
      },
      nudge: (count, snaps) => rotateBy(nudged(0, count, ANGLE_STEPS, snaps)),
    };
  });
}

function dimensionHandle({ space, origin }: Part, dimension: Dimension, view: Projection): Handle[] {
  const { name, value, min = -Infinity, max = Infinity } = dimension;
  const places = dimension.places
    .map(({ at, along, around }) => ({ at: toWorld(space, at), along: vectorToWorld(space, along), around }))
    .filter(({ at, along }) => view.isInFront(at) && length(along) > 0);
  const centre = toWorld(space, origin);
  // Judged at the centre, so that a dot keeps its place while it is dragged.
  const clarity = ({ along, around }: (typeof places)[number]) =>
    around ? 1 - visibleShare(view, centre, rotate(space.rotation, around)) : visibleShare(view, centre, along);
  const place =
    places.find((one) => clarity(one) > 0.7) ?? places.toSorted((a, b) => clarity(b) - clarity(a))[0];
  if (!place) return [];
  const { at, along, around } = place;
  const steps = around ? ANGLE_STEPS : lengthSteps(view, at, length(along));
  const setTo = (wanted: number): Change => {
    const to = clamp(wanted, min, max);
    return {
      edits: to === value ? [] : dimension.set(to),
      text: `${name} ${to}${around ? "" : " "}${dimension.unit}`,
    };
  };

  // A small size would put several dots in one place, so they stand off from it.
  const outward = unit(along).map((x) => (dimension.min === undefined ? -x : x)) as Vector;
  const pixels = pixelsBetween(view.project(at), view.project(around ? moved(at, along, -value) : centre));
  const share = Math.max(visibleShare(view, at, along), 0.3);
  const shown = moved(
    at,
    outward,
    (Math.max(DOT_CLEARANCE_PIXELS - pixels, 0) * view.metresPerPixel(at)) / share,
  );
  const dragged = (from: Pixel, to: Pixel) =>
    around
      ? angleDragged(view, centre, rotate(space.rotation, around), length(minus(at, centre)), from, to)
      : distanceDragged(view, at, along, from, to);
  return [
    {
      name,
      kind: "dot",
      grip: view.project(shown),
      lines: [[at, shown]],
      edgeOn: !around && visibleShare(view, at, along) < 0.1,
      drag(from, to, snaps) {
        const change = dragged(from, to);
        return change === undefined ? undefined : setTo(settle(value + change, steps, snaps));
      },
      nudge: (count, snaps) => setTo(nudged(value, count, steps, snaps)),
    },
  ];
}

function scaleHandle(part: Part, scale: (factor: number) => Edits, view: Projection): Handle {
  const scaleBy = (wanted: number, snaps: boolean): Change => {
    const factor = clamp(wanted, snaps ? FACTOR_STEPS.snap : FACTOR_STEPS.fine, 100);
    return { edits: factor === 1 ? [] : scale(factor), text: `× ${round(factor, 2)}` };
  };
  return {
    name: "Scale",
    kind: "scale",
    grip: view.project(toWorld(part.space, part.origin)),
    lines: [],
    drag: (from, to, snaps) =>
      scaleBy(settle(2 ** ((to[0] - from[0] + from[1] - to[1]) / DOUBLING_PIXELS), FACTOR_STEPS, snaps), snaps),
    // Down divides by what up multiplies by, so that one undoes the other.
    nudge: (count, snaps) =>
      scaleBy(nudged(1, Math.abs(count), FACTOR_STEPS, snaps) ** Math.sign(count), snaps),
  };
}

/** In the order of drawing, so the last is on top. A part that cannot change in that way has none. */
export function handlesOf(part: Part, mode: Mode, view: Projection): Handle[] {
  if (!view.isInFront(toWorld(part.space, part.origin))) return [];
  if (mode === "move") return part.move ? moveHandles(part, part.move, view) : [];
  if (mode === "rotate") return part.rotate ? rotateHandles(part, part.rotate, view) : [];
  return [
    ...(part.dimensions ?? []).flatMap((dimension) => dimensionHandle(part, dimension, view)),
    ...(part.scale ? [scaleHandle(part, part.scale, view)] : []),
  ];
}
