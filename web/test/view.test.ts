/** What the view draws of meshes, materials and parameters, and how a mesh file comes and goes. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { changed, launch } from "./browser";
import { check, folderWith } from "./native";
import { button, drop, field, notice, openEffect, picture, reload, saved, scrub, type, valueIn } from "./page";
import { sizeView } from "./pixels";

const site = await launch({ scale: 0.25 });
after(site.close);

const page: Page = await site.open("editor/");
const ONCE = { name: "one", bursts: [{ count: 1 }] };
const preview = { eye: [0, 1, 5], target: [0, 1, 0] };

/** The picture has this many pixels along each side. */
const SIDE = 64;

/** How many pixels have much of this channel and little of the others, and where they are from left to right. */
async function pixelsOf(channel: number, from = page): Promise<{ count: number; x: number }> {
  const columns = (await picture(from)).flatMap((pixel, at) =>
    pixel.every((value, each) => (each === channel ? value > 150 : value < 90)) ? [at % SIDE] : [],
  );
  return { count: columns.length, x: columns.reduce((sum, x) => sum + x, 0) / columns.length };
}

async function show(keys: object): Promise<number[][]> {
  await openEffect(page, { preview, ...keys });
  await scrub(page, 0.1);
  return picture(page);
}

/** A green triangle, to the right of the origin. */
const TRIANGLE = "v 0.5 0 0 0 1 0\nv 1.5 0 0 0 1 0\nv 1 2 0 0 1 0\nf 1 2 3\n";

test("a dropped mesh is drawn, and is kept in the draft, the zip file and the link", async () => {
  await show({ emitters: [ONCE] });
  await drop(page, ".canvas-host", [join(folderWith({ "spike.obj": TRIANGLE }), "spike.obj")]);
  await field(page, "Model").first().waitFor();
  assert.deepEqual(await valueIn(page, "emitters", 0, "look"), { mesh: { type: "model", model: "spike.obj" } });
  const drawn = await pixelsOf(1);
  assert.ok(drawn.count > 50 && drawn.x > 0.6 * SIDE, JSON.stringify(drawn));

  await reload(page);
  await scrub(page, 0.1);
  assert.deepEqual(await pixelsOf(1), drawn);
  const files = unzipSync(await saved(page, "Save with textures"));
  assert.equal(new TextDecoder().decode(files["spike.obj"]), TRIANGLE);
  check(files);

  await button(page, "Copy link").click();
  await notice(page, "Copied a link");
  await site.visit(await page.evaluate<string>("navigator.clipboard.readText()"), async (other) => {
    await scrub(other, 0.1);
    assert.deepEqual(await pixelsOf(1, other), drawn);
  });
});

test("a box stands in for a missing mesh or the game's own, and a bad mesh is named with its line", async () => {
  const emitter = (mesh: object) => ({ ...ONCE, position: [0, 1, 0], color: "#ff0000", look: { mesh } });
  const box = await show({ emitters: [emitter({ type: "box" })] });
  assert.ok((await pixelsOf(0)).count > 50);
  assert.equal(changed(box, await show({ emitters: [emitter({ type: "host", id: 3, radius: 1 })] })), 0);
  await show({ emitters: [emitter({ type: "model", model: "art/rock.obj" })] });
  await button(page, "Choose art/rock.obj").waitFor();
  assert.ok((await pixelsOf(0)).count > 50);
  await drop(page, ".canvas-host", [join(folderWith({ "rock.obj": "v 0 0 0\nf 1 2 3" }), "rock.obj")]);
  await page.locator(".banner").getByText("art/rock.obj:2: a face uses vertex 2").waitFor();
});

test("a DDS image becomes a texture", async () => {
  // One uncompressed pixel. These are the header's size, flags, height and width, then its pixel format and caps.
  const words = new Uint32Array(33);
  words.set([0x20534444, 124, 0x1007, 1, 1]);
  words.set([32, 0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000, 0x1000], 19);
  words[32] = 0xff0000ff;
  await openEffect(page, { billboards: [{ size: 10 }], preview: { eye: [0, 0, 2], target: [0, 0, 0] } });
  await drop(page, ".canvas-host", [
    join(folderWith({ "blue.dds": new Uint8Array(words.buffer) }), "blue.dds"),
  ]);
  await button(page, "blue.dds 1").waitFor();
  assert.deepEqual((await picture(page))[1056], [0, 0, 255]);
});

test("distortion bends the courtyard, and an intersection glows on its floor", async () => {
  const haze = (strength: number) => ({
    ...ONCE,
    position: [0, 1, 0],
    size: 3,
    look: { blend: "distort", texture: "builtin:noise", shading: { distortion: { strength } } },
  });
  const courtyard = await show({ preview: { ...preview, scene: "courtyard" } });
  assert.equal(changed(courtyard, await show({ emitters: [haze(0)] })), 0);
  assert.ok(changed(courtyard, await show({ emitters: [haze(1)] })) > 50);

  const intersection = { distance: 1, color: "#ff0000", brightness: 2 };
  await show({ emitters: [{ ...ONCE, size: 3, color: "#000000", look: { shading: { intersection } } }] });
  const glow = await pixelsOf(0);
  assert.ok(glow.count > 20 && glow.count < 400, JSON.stringify(glow));
});

test("a weapon's trail is swung, and a hidden one draws nothing", async () => {
  const shape = { type: "line", from: [0, 0.5, 0], to: [0, 2, 0] };
  await show({ emitters: [{ name: "one", shape, lifetime: 2, color: "#0000ff", look: { facing: "sweep" } }] });
  assert.ok((await pixelsOf(2)).count > 300);
  await button(page, "Hide one").click();
  assert.equal((await pixelsOf(2)).count, 0);
});

test("live parameters move and colour the effect, and leave the file alone", async () => {
  const parameters = [
    { name: "hand", type: "point", point: [-1, 1, 0] },
    { name: "team", type: "color", color: "#ff0000" },
  ];
  await show({ parameters, emitters: [{ ...ONCE, at: "hand", color_parameter: "team" }] });
  const before = await pixelsOf(0);
  assert.ok(before.x < 0.4 * SIDE);
  await button(page, "Try the parameters").click();
  await type(page, "Live hand x", "1\t");
  await type(page, "Live team", "#00ff00\t");
  await scrub(page, 0.2);
  await button(page, "Try the parameters").click();
  assert.ok(Math.abs((await pixelsOf(1)).x - (SIDE - 1 - before.x)) < 1);
  assert.deepEqual(await valueIn(page, "parameters"), parameters);

  // One goes back by its button, and the other by an edit of the file.
  await button(page, "Try the parameters").click();
  await button(page, "Reset hand").click();
  await button(page, "Try the parameters").click();
  await button(page, "team").click();
  await type(page, "Color", "#0000ff\t");
  await button(page, "one").click();
  assert.deepEqual(await pixelsOf(2), before);
});

test("the latest cue is shown as the effect plays", async () => {
  await openEffect(page, { cues: [{ name: "whoosh", interval: 0.1 }], emitters: [ONCE] });
  await button(page, "Play").click();
  await page.locator('dt:text-is("Cue") + dd').getByText("whoosh").waitFor();
});

test("a paused view asks for no frames, and is drawn again when its size changes", async () => {
  await show({ emitters: [{ ...ONCE, position: [0, 1, 0], color: "#ff0000" }] });
  const rests = await page.evaluate<boolean>(`(async () => {
    const request = requestAnimationFrame;
    let framesAtRest = 0;
    window.requestAnimationFrame = (run) => ((framesAtRest = 0), request(run));
    for (let frame = 0; frame < 300 && framesAtRest++ < 10; frame++) await new Promise(request);
    window.requestAnimationFrame = request;
    return framesAtRest > 10;
  })()`);
  assert.ok(rests);
  await sizeView(page, 400, 400);
  await page.waitForFunction('document.querySelector("canvas").width === 400 * devicePixelRatio');
  assert.ok((await pixelsOf(0)).count > 50);
});
