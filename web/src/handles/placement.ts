/** Where an effect's emitters and points are in the world, by the rules of the simulation. */
import type { JsonObject } from "../model/json";
import { each, type Vector } from "../view/vector";
import { Keys } from "./part";
import { compose, fromAngles, toWorld, WORLD, type Space } from "./space";

const MAX_CHAIN_DEPTH = 16;

/** What the file cannot say, since it changes as the effect plays. */
export interface Poses {
  instance: Space;
  /** The point parameters that have been set, in world space. */
  points: Record<string, Vector | undefined>;
  /** One living particle of some emitters, by the emitter's index. Its scale is its width, height and depth. */
  particles: Record<number, Space | undefined>;
}

export const AT_REST: Poses = { instance: WORLD, points: {}, particles: {} };

const emitsItself = (emitter: Keys) =>
  emitter.number("rate") > 0 || emitter.number("rate_over_distance") > 0 || emitter.has("bursts", 0);

export const isAttached = (emitter: Keys) =>
  ["position", "rotation", "scale"].some((key) => emitter.get("inherit", key) === "always");

export class Placement {
  readonly effect: Keys;
  /** The first sub-emitter that triggers each emitter, by the emitter's name. */
  private readonly triggers = new Map<string, Keys>();

  constructor(
    root: JsonObject,
    readonly poses: Poses,
  ) {
    this.effect = new Keys(root);
    for (const trigger of this.effect.list("emitters").flatMap((emitter) => emitter.list("sub_emitters")))
      if (!this.triggers.has(trigger.text("emitter"))) this.triggers.set(trigger.text("emitter"), trigger);
  }

  parameter(name: string): Keys | undefined {
    return name ? this.effect.list("parameters").find((each) => each.text("name") === name) : undefined;
  }

  /** A point parameter, in world space. */
  point(parameter: Keys): Vector {
    const { points, instance } = this.poses;
    const name = parameter.text("name");
    return (
      (Object.hasOwn(points, name) ? points[name] : undefined) ?? toWorld(instance, parameter.vector("point"))
    );
  }

  /** The space of an emitter's `position`, when no parent places it. */
  ownSpace(emitter: Keys): Space {
    const at = this.parameter(emitter.text("at"));
    return at ? { ...this.poses.instance, position: this.point(at) } : this.poses.instance;
  }

  /** The space of an emitter's `position` for the particles that are born now. */
  birthSpace(emitter: Keys, depth = 0): Space {
    const own = this.ownSpace(emitter);
    const link = depth < MAX_CHAIN_DEPTH && this.linkOf(emitter);
    if (!link) return own;
    const newborn = this.newborn(link.parent, depth + 1);
    const particle = this.poses.particles[link.index];
    const living = particle && { ...particle, scale: this.alongAxes(particle.scale) };
    const source = (key: keyof Space) => {
      const mode = emitter.at("inherit").text(key, key === "position" ? "birth" : "never");
      if (mode === "never") return own;
      return mode === "birth" && link.atBirth ? newborn : (living ?? newborn);
    };
    return {
      position: source("position").position,
      rotation: source("rotation").rotation,
      // A space that has shrunk to nothing could not be dragged in.
      scale: each((i) => Math.max(source("scale").scale[i], 1e-3)),
    };
  }

  /** The indices of the emitters whose particles place others. */
  parents(): number[] {
    return [...new Set(this.effect.list("emitters").flatMap((emitter) => this.linkOf(emitter)?.index ?? []))];
  }

  private linkOf(emitter: Keys) {
    const trigger = emitter.has("name") ? this.triggers.get(emitter.text("name")) : undefined;
    if (!trigger || (emitsItself(emitter) && !isAttached(emitter))) return undefined;
    const index = Number(trigger.path[1]);
    return { index, parent: this.effect.at("emitters", index), atBirth: trigger.text("on") === "birth" };
  }

  /** The average particle of an emitter, as it is born at the emitter's position. */
  private newborn(emitter: Keys, depth: number): Space {
    const space = this.birthSpace(emitter, depth);
    const mean = (key: string) => emitter.range(key, 1).reduce((low, high) => (low + high) / 2);
    const size = this.alongAxes([mean("width"), mean("height"), mean("depth")]);
    return {
      position: toWorld(space, emitter.vector("position")),
      rotation: compose(space.rotation, fromAngles(emitter.at("orientation").vector("angles"))),
      scale: each((i) => space.scale[i] * size[i] * mean("size")),
    };
  }

  /** Height is along the up axis. */
  private alongAxes([width, height, depth]: Vector): Vector {
    return this.effect.up[2] ? [width, depth, height] : [width, height, depth];
  }
}
