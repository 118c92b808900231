/** The parts of each kind of item in an effect's top-level lists. */
import { emitterParts, pointPart, scaleSizes } from "./emitterParts";
import { round, type Keys, type Part } from "./part";
import type { Placement } from "./placement";
import { angleAbout, AXES, fromAngles, plus, rotate } from "./space";
import { arrow, box, mapLines } from "./wireframe";

/** The lists whose items have a place, each with its name for an item. */
export const PLACED_LISTS: Record<string, string | undefined> = {
  emitters: "Emitter",
  parameters: "Point",
  children: "Child effect",
  billboards: "Billboard",
  labels: "Label",
  cues: "Cue",
};

function billboardPart(keys: Keys, part: Part): Part {
  const scatter = keys.at("scatter");
  const area = keys.has("scatter") ? box(scatter.vector("min"), scatter.vector("max")) : [];
  return {
    ...part,
    outline: mapLines(area, (point) => plus(part.origin, point)),
    onlyAxis: keys.up.indexOf(1),
    rotate: (by) => keys.set("yaw", round(keys.number("yaw") + angleAbout(keys.up, by), 3)),
    scale: (factor) => scaleSizes(keys, factor),
  };
}

function childPart(keys: Keys, part: Part, reach: number): Part {
  const rotation = fromAngles(keys.vector("rotation"));
  // A scale of 0 counts as 1.
  const scale = keys.number("scale") || 1;
  return {
    ...part,
    outline: AXES.flatMap((axis) => arrow(part.origin, rotate(rotation, axis), (scale * reach) / 2)),
    rotate: (by) => keys.rotateAngles("rotation", by),
    scale: (factor) => keys.set("scale", Math.min(Number((scale * factor).toPrecision(3)), 1000)),
  };
}

/** The item itself comes first. `reach` is the size in metres at which to outline what has no size. */
export function partsOf(item: Keys, placement: Placement, reach: number): Part[] {
  const list = String(item.path[0]);
  const name = PLACED_LISTS[list];
  if (!name || !item.has()) return [];
  if (list === "emitters") return emitterParts(item, placement, reach);
  const part: Part = {
    path: item.path,
    name,
    kind: "item",
    space: placement.poses.instance,
    origin: item.vector("position"),
    outline: [],
    marked: true,
    move: (offset) => item.move("position", offset),
  };
  if (list === "parameters")
    return item.text("type") === "point" ? [{ ...part, ...pointPart(item, placement) }] : [];
  if (list === "billboards") return [billboardPart(item, part)];
  return [list === "children" ? childPart(item, part, reach) : part];
}
