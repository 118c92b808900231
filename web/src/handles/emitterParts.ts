/** An emitter as a whole, and the list of its parts. */
import { length, minus } from "../view/vector";
import { tidyPoints, type Edits, type Keys, type Part } from "./part";
import { colliderPart, forcePart } from "./physicsParts";
import { isAttached, type Placement } from "./placement";
import { lineEndParts, shapeOf, shapePart, shiftDimensions, turnsBirths } from "./shapeParts";
import { boxShape } from "./shapes";
import {
  fromWorld,
  NO_ROTATION,
  plus,
  rotate,
  spaceAt,
  toWorld,
  ZERO,
  type Quaternion,
  type Space,
} from "./space";
import { velocityPart } from "./velocityPart";
import { radiusOf, sphere } from "./wireframe";

const animationsOf = (emitter: Keys, ...types: string[]) =>
  emitter.list("animations").filter((animation) => types.includes(animation.text("type")));

/** Whether anything shows the rotation of the emitter's particles, their children included. */
function showsRotation(emitter: Keys, effect: Keys): boolean {
  const children = new Set(emitter.list("sub_emitters").map((trigger) => trigger.text("emitter")));
  const inherits = (child: Keys) =>
    children.has(child.text("name")) && child.at("inherit").text("rotation", "never") !== "never";
  return (
    emitter.has("orientation") ||
    emitter.get("look", "facing") === "oriented" ||
    emitter.get("strip", "oriented") === true ||
    emitter.at("look", "mesh").text("type", "none") !== "none" ||
    effect.list("emitters").some(inherits)
  );
}

/** Particles that are aligned to their shape or their velocity already rotate with it. */
function rotateParticles(emitter: Keys, effect: Keys, by: Quaternion): Edits {
  const [orientation, look] = [emitter.at("orientation"), emitter.at("look")];
  const align = orientation.text("align", "emitter");
  const rotatePath = (animation: Keys) =>
    ["from", "to"].flatMap((end) => [
      ...animation.rotateVector(end, by),
      ...animation.rotateVariance(`${end}_variance`, by),
    ]);
  return [
    ...(align === "emitter" && showsRotation(emitter, effect) ? orientation.rotateAngles("angles", by) : []),
    ...(align === "shape" ? [] : animationsOf(emitter, "position").flatMap(rotatePath)),
    ...(length(look.vector("normal")) > 0
      ? look.setDirection("normal", rotate(by, look.vector("normal")))
      : []),
  ];
}

/** For an emitter or a billboard. `size` multiplies the depth, so only one of the two changes. */
export function scaleSizes(keys: Keys, factor: number, hasDepth = false): Edits {
  const sides = hasDepth ? ["width", "height", "depth"] : ["width", "height"];
  const sizes = keys.has("width") || keys.has("height") ? sides : ["size"];
  return sizes.flatMap((key) => keys.multiply(key, factor, 1));
}

function scaleParticles(emitter: Keys, factor: number): Edits {
  const look = emitter.at("look");
  const paths = animationsOf(emitter, "position", "world_position").flatMap((animation) =>
    ["from", "to", "from_variance", "to_variance"].flatMap((key) => animation.multiply(key, factor)),
  );
  // A sweep is as wide as its line, which has been scaled already.
  if (look.text("facing") === "sweep") return paths;
  const hasDepth = look.has("mesh") || emitter.has("depth") || emitter.has("sub_emitters");
  return [
    ...paths,
    ...scaleSizes(emitter, factor, hasDepth),
    ...["end_size", "growth"].flatMap((key) => emitter.multiply(key, factor)),
  ];
}

/** A point parameter that has been set in the view is moved from there, and so becomes the file's value. */
export function pointPart(parameter: Keys, placement: Placement): Omit<Part, "path" | "name" | "kind"> {
  const space = placement.poses.instance;
  const origin = fromWorld(space, placement.point(parameter));
  const isSet = length(minus(origin, parameter.vector("point"))) > 1e-4;
  return {
    space,
    origin: isSet ? origin : parameter.vector("point"),
    outline: [],
    marked: true,
    move: (offset) =>
      isSet
        ? parameter.set("point", tidyPoints([plus(origin, offset)]).flat())
        : parameter.move("point", offset),
  };
}

function targetPart(keys: Keys, space: Space, placement: Placement): Part {
  const parameter = placement.parameter(keys.text("parameter"));
  const point = parameter
    ? pointPart(parameter, placement)
    : { space, origin: keys.vector("position"), move: keys.move.bind(keys, "position") };
  const radius = keys.number("radius");
  return {
    ...point,
    path: keys.path,
    name: "Target",
    kind: "target",
    marked: true,
    outline: radius > 0 ? sphere(radius, point.origin) : [],
    dimensions: [radiusOf(keys, radius, point.origin)],
  };
}

/** The emitter comes first. `reach` is the size in metres at which to outline what is endless. */
export function emitterParts(emitter: Keys, placement: Placement, reach: number): Part[] {
  const position = emitter.vector("position");
  const outer = placement.birthSpace(emitter);
  const births = spaceAt(outer, position);
  const own = spaceAt(placement.ownSpace(emitter), position);
  // Forces, colliders and bounds go with a parent only if the particles stay attached to it.
  const physics = isAttached(emitter) ? births : own;
  // Weather is born and bounded around the camera, from where no outline of that could be seen.
  const isWeather = emitter.get("bounds", "follow_camera") === true;

  const target = targetPart(emitter.at("target"), own, placement);
  const shapeKeys = emitter.at("shape");
  const shape = shapeOf(emitter, fromWorld(births, toWorld(target.space, target.origin)));
  const velocity = velocityPart(emitter.at("velocity"), births);
  // Such a shape gives each particle's velocity its own direction.
  const isTurned = turnsBirths(shapeKeys);
  const rotateVelocity = isTurned ? undefined : velocity.rotate;
  const rotateAll = (by: Quaternion) => [
    ...(shape?.rotate?.(by, ZERO) ?? []),
    ...(rotateVelocity?.(by) ?? []),
    ...rotateParticles(emitter, placement.effect, by),
  ];
  const shown = isWeather ? undefined : shape;
  const whole: Part = {
    path: emitter.path,
    name: "Emitter",
    kind: "item",
    space: outer,
    origin: position,
    outline: [],
    marked: true,
    move: (offset) => emitter.move("position", offset),
    rotate: shape?.rotate || rotateAll(NO_ROTATION).length > 0 ? rotateAll : undefined,
    onlyAxis: shape?.onlyAxis,
    scale: (factor) => [
      ...(shape?.scale(factor, ZERO) ?? []),
      ...(velocity.scale?.(factor) ?? []),
      ...scaleParticles(emitter, factor),
    ],
    dimensions: shiftDimensions(shown?.dimensions, position),
  };

  const parts = [whole];
  if (shown) parts.push(shapePart(shapeKeys, shown, births), ...lineEndParts(shapeKeys, births));
  if (velocity.outline.length > 0 && !isTurned) parts.push(velocity);
  for (const force of emitter.list("forces")) parts.push(forcePart(force, physics, reach));
  for (const collider of emitter.at("collision").list("colliders"))
    parts.push(colliderPart(collider, physics, reach));
  const bounds = emitter.at("bounds");
  if (bounds.text("outside", "ignore") !== "ignore" && !isWeather)
    parts.push({
      ...shapePart(bounds, boxShape(bounds), physics),
      name: "Bounds",
      kind: "bounds",
      rotate: undefined,
    });
  if (emitter.has("target")) parts.push(target);
  return parts;
}
