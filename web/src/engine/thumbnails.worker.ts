/** Draws thumbnails with an engine of its own, so that painting textures never holds up the page. */
import { parseObject } from "../model/json";
import { findEnd, openingCamera, emitsForever } from "../view/measure";
import { length, minus } from "../view/vector";
import { Engine } from "./engine";
import type { ThumbnailSource } from "./thumbnails";

const canvas = new OffscreenCanvas(1, 1);
const starting = Engine.start(canvas);

function drawEffect(engine: Engine, text: string): string | undefined {
  [canvas.width, canvas.height] = [320, 220];
  const error = engine.play(text);
  engine.fitScenery();
  const camera = openingCamera(engine, canvas.width / canvas.height, [0]);
  engine.fitScenery(camera);
  const end = emitsForever(parseObject(text) ?? {}) ? undefined : findEnd(engine);
  const { background } = engine.preview();
  engine.draw(camera, background); // weather falls around the camera that drew last
  engine.seek(end === undefined ? 2 : bestThumbnailTime(engine, end));
  return error ?? engine.draw(camera, background);
}

/** A little after the first moment at which it has many particles, spread well apart. */
function bestThumbnailTime(engine: Engine, end: number): number {
  const steps = 60;
  engine.seek(0);
  const fullness = Array.from({ length: steps }, () => {
    engine.advance(end / steps);
    const { min, max } = engine.bounds();
    return min[0] > max[0] ? 0 : engine.statistics().particles * length(minus(max, min));
  });
  const first = fullness.findIndex((each) => each >= 0.6 * Math.max(...fullness));
  return Math.min((1.25 * (first + 1)) / steps, 0.9) * end;
}

function drawTexture(engine: Engine, texture: string, bytes?: Uint8Array): string | undefined {
  [canvas.width, canvas.height] = [96, 96];
  const show = (aspect: number) => {
    const quad = { width: Math.min(1, aspect), height: Math.min(1, 1 / aspect), look: { texture } };
    return engine.play(JSON.stringify({ mote: 1, billboards: [quad] }), () => bytes);
  };
  const error = show(1) ?? show(engine.textureAspect());
  engine.seek(0);
  return (
    error ?? engine.draw({ eye: [0, 0, 0.52], target: [0, 0, 0], up: [0, 1, 0], fov: 90 }, [0.17, 0.18, 0.21])
  );
}

self.onmessage = async ({ data, ports: [reply] }: MessageEvent<ThumbnailSource>) => {
  const engine = await starting;
  const error = "text" in data ? drawEffect(engine, data.text) : drawTexture(engine, data.texture, data.bytes);
  reply?.postMessage(error ? undefined : await canvas.convertToBlob());
};
