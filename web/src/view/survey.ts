/** What can be learnt of an effect only by playing it. These leave its clock anywhere. */
import type { Engine } from "../engine/engine";
import { asList, asObject, type JsonObject } from "../model/json";
import { frame, type Camera } from "./camera";
import { each } from "./vector";

/** An effect that still plays after this many seconds is a lasting one. */
export const LASTING = 30;

/** Spares most lasting effects the cost of findEnd. */
export const plainlyLasts = (effect: JsonObject) =>
  asList(effect.emitters)
    .map(asObject)
    .some(({ rate, duration, loop }) => Number(rate) > 0 && (duration === undefined || loop === true));

export function findEnd(engine: Engine): number | undefined {
  const playsAt = (time: number) => {
    engine.seek(time);
    engine.advance(0);
    return engine.isPlaying();
  };
  if (playsAt(LASTING)) return undefined;
  let tenths = 0;
  engine.seek(0);
  do engine.advance(0.1);
  while (++tenths < 10 * LASTING && engine.isPlaying());
  return tenths / 10;
}

/** Takes in all that shows in the first seconds. */
export function framingCamera(engine: Engine, aspect: number): Camera {
  engine.seek(0);
  let box = engine.bounds();
  for (const seconds of [0.05, 0.1, 0.15, 0.2, 0.25, 0.25, 0.5, 0.5, 1, 1]) {
    engine.advance(seconds);
    const [before, now] = [box, engine.bounds()];
    box = {
      min: each((i) => Math.min(before.min[i], now.min[i])),
      max: each((i) => Math.max(before.max[i], now.max[i])),
    };
  }
  return frame(engine.preview().camera, box, aspect);
}

/** The file's own camera, if it has one. */
export function openingCamera(engine: Engine, aspect: number): Camera {
  const { hasEye, camera } = engine.preview();
  return hasEye ? camera : framingCamera(engine, aspect);
}
