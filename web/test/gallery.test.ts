/** Each gallery effect in the editor's view, against the native command's picture of it. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { asList, asObject, without, type JsonObject } from "../src/model/json";
import { launch } from "./browser";
import { GALLERY, inRoot, rendered } from "./native";
import { button, pause, playEffect } from "./page";
import { decode, sizeView, viewAtFrame, type Pixels } from "./pixels";

const site = await launch();
after(site.close);

const [WIDTH, HEIGHT] = [160, 120];

/** Chromium's software renderer places a vertex to a sixteenth of a pixel, and Mesa's to a 256th, so they disagree
 * on a few pixels along each edge. Effects that would be little else but edges are drawn this much larger. */
const SCALES: Record<string, number> = { confetti: 3, falling_leaves: 4, firework: 3, sparks: 5 };

/** In sixtieths of a second, for effects that have ended by the usual moment or have not yet filled out. */
const USUAL_FRAMES = 45;
const FRAMES: Record<string, number> = {
  chain_lightning: 20,
  firework: 150,
  hit_spark: 6,
  muzzle_flash: 2,
  shockwave: 18,
  sword_slash: 15,
};

/** The same scene with nothing in it yet. */
const beforeItStarts = (effect: JsonObject) => ({
  ...effect,
  emitters: asList(effect.emitters).map((emitter) => ({
    ...without(asObject(emitter), ["prewarm"]),
    delay: 100,
  })),
});

/** The mean difference of a channel, over the pixels at which either picture differs from the empty scene. A
 * driver's rounding may move the scenery by a level or two. */
function compare(one: Pixels, other: Pixels, empty: Pixels) {
  const distance = (a: Pixels, b: Pixels, at: number) => Math.abs((a.rgba[at] ?? 0) - (b.rgba[at] ?? 0));
  let [drawn, sum, sumOfAll] = [0, 0, 0];
  for (let pixel = 0; pixel < one.rgba.length; pixel += 4) {
    const channels = [pixel, pixel + 1, pixel + 2];
    const difference = channels.reduce((total, at) => total + distance(one, other, at), 0) / 3;
    sumOfAll += difference;
    if (!channels.some((at) => distance(one, empty, at) > 2 || distance(other, empty, at) > 2)) continue;
    drawn++;
    sum += difference;
  }
  return { drawn, mean: sum / drawn, meanOfAll: sumOfAll / (one.width * one.height) };
}

const read = (name: string) =>
  JSON.parse(readFileSync(inRoot(`effects/gallery/${name}.json`), "utf8")) as JsonObject;

function withPreview(name: string, keys: JsonObject): JsonObject {
  const effect = read(name);
  return { ...effect, preview: { ...asObject(effect.preview), ...keys } };
}

test("every gallery effect plays, and matches mote render within 2 in 255", (context) =>
  site.visit("editor/", async (page) => {
    await button(page, "Close").click();
    await button(page, "JSON").click();
    await button(page, "Ground grid").click();
    const effects: [string, JsonObject][] = [
      ...GALLERY.map((file) => file.replace(".json", "")).map((name): [string, JsonObject] => [
        name,
        read(name),
      ]),
      [
        "a beam at a target, with bloom",
        withPreview("laser_beam", { figure: "target", scene: "wall", bloom: 1 }),
      ],
      ["a flame on a blade", withPreview("torch", { figure: "fighter", eye: [0, 2, 4], target: [0, 1, 0] })],
    ];
    const failures: string[] = [];
    for (const [name, effect] of effects) {
      const frames = FRAMES[name] ?? USUAL_FRAMES;
      const [width, height] = [WIDTH * (SCALES[name] ?? 1), HEIGHT * (SCALES[name] ?? 1)];
      const options = ["--size", `${width}x${height}`, "--time", String(frames / 60)];
      const pictures = Promise.all([rendered(effect, options), rendered(beforeItStarts(effect), options)]);
      // The camera that frames it depends only on the view's shape.
      await sizeView(page, WIDTH / 10, HEIGHT / 10);
      await playEffect(page, effect);
      await page.waitForFunction('parseFloat(document.querySelector(".clock").textContent) > 0');
      await pause(page);
      await sizeView(page, width, height);
      const shown = await viewAtFrame(page, frames);
      assert.deepEqual([shown.width, shown.height], [width, height]);
      assert.equal(await page.locator(".banner").count(), 0, name);

      const [full, empty] = await pictures;
      const { drawn, mean, meanOfAll } = compare(shown, await decode(page, full), await decode(page, empty));
      const result = `${name}: ${mean.toFixed(2)} over ${drawn} pixels, and ${meanOfAll.toFixed(2)} over all`;
      context.diagnostic(result);
      if (!(drawn >= 100 && mean <= 2 && meanOfAll <= 2)) failures.push(result);
    }
    assert.deepEqual(failures, []);
  }));
