/** Real drags of the view's handles. handleGeometry.test.ts covers what each kind of part writes. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { changed, launch } from "./browser";
import { dragHandle, handle, handleAt, holdHandle, type Point } from "./handles";
import { button, field, openEffect, picture, scrub, valueIn } from "./page";

const site = await launch({ scale: 0.25 });
after(site.close);
const page = await site.open("editor/");
const { keyboard, mouse } = page;

const preview = { eye: [0, 0, 5], target: [0, 0, 0], fov: 90 };
const ONCE = { bursts: [{ count: 1 }] };

/** For that camera, whose field of view spans the view's shorter side. */
async function pixelOf(x: number, y: number, z = 0): Promise<Point> {
  const box = await page.locator(".canvas-host").boundingBox();
  assert.ok(box);
  const pixels = Math.min(box.width, box.height) / 2 / (5 - z);
  return { x: box.x + box.width / 2 + x * pixels, y: box.y + box.height / 2 - y * pixels };
}

async function assertAt(name: string, ...point: [number, number, number?]): Promise<void> {
  const [found, expected] = [await handleAt(page, name), await pixelOf(...point)];
  assert.ok(Math.hypot(found.x - expected.x, found.y - expected.y) < 1.5, JSON.stringify([found, expected]));
}

const metre = async () => (await pixelOf(1, 0)).x - (await pixelOf(0, 0)).x;

test("a drag shows while paused, snaps, is cancelled by Escape, and is one step of undo", async () => {
  await openEffect(page, { preview, emitters: [{ ...ONCE, size: 2 }] });
  await scrub(page, 0.1);
  const [before, pixels] = [await picture(page), await metre()];
  await holdHandle(page, "Move X", 2.05 * pixels, 10);
  await keyboard.down("Control");
  assert.deepEqual(await valueIn(page, "emitters", 0, "position"), [2, 0, 0]);
  assert.ok(changed(before, await picture(page)) > 100);
  await keyboard.up("Control");
  await keyboard.press("Escape");
  await mouse.move(400, 300);
  await mouse.up();
  assert.equal(await valueIn(page, "emitters", 0, "position"), undefined);
  assert.ok(await button(page, "Undo").isDisabled());

  await dragHandle(page, "Move Y", 0, -pixels);
  await assertAt("Move", 0, 1);
  await keyboard.press("Control+z");
  assert.ok(await button(page, "Undo").isDisabled());
  await assertAt("Move", 0, 0);
});

test("a click on an outline selects it, a drag there orbits, and the keyboard moves handles", async () => {
  const forces = [{ type: "vortex", strength: 90, position: [0, -3, 0] }];
  const ball = { name: "ball", position: [2, 0, 0], shape: { type: "sphere" }, forces };
  await openEffect(page, { preview, emitters: [{ name: "first" }, ball] });
  const rim = await pixelOf(2 + Math.SQRT1_2, Math.SQRT1_2);
  await mouse.click(rim.x, rim.y);
  await keyboard.press("t");
  await keyboard.down("Control");
  await dragHandle(page, "Radius", await metre(), 0);
  await keyboard.up("Control");
  assert.deepEqual(await valueIn(page, "emitters", 1, "shape"), { type: "sphere", radius: 2 });

  await field(page, "Part with the handles").selectOption("Force 1: vortex");
  await button(page, "Rotate handles").click();
  await page.locator(".canvas-host").focus();
  for (const key of ["Tab", "Control+ArrowUp", "Control+ArrowUp"]) await keyboard.press(key);
  assert.deepEqual(await valueIn(page, "emitters", 1, "forces", 0, "axis"), [0, 0.866, 0.5]);

  await keyboard.press("w");
  await assertAt("Move", 2, -3);
  const [start, file] = [await pixelOf(4, 0), await valueIn(page)];
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(start.x - 100, start.y);
  await mouse.up();
  assert.ok(Math.abs((await handleAt(page, "Move")).y - (await pixelOf(2, -3)).y) > 10);
  assert.deepEqual(await valueIn(page), file);
  await keyboard.press("q");
  await handle(page, "Move").waitFor({ state: "detached" });
});

test("handles follow a parent particle and the preview's motion, and playback waits for a drag", async () => {
  const parent = {
    ...ONCE,
    space: "local",
    velocity: { speed: 1 },
    sub_emitters: [{ on: "birth", emitter: "child" }],
  };
  const child = { name: "child", position: [1, 0, 0], inherit: { position: "always" } };
  await openEffect(page, { preview: { ...preview, motion: "circle" }, emitters: [child, parent] });
  await keyboard.press("w");
  await scrub(page, 0.05);
  await handleAt(page, "Move");
  const time = Number(
    await page.getByRole("group", { name: "Timeline" }).getByRole("slider").getAttribute("aria-valuenow"),
  );
  // Once around a circle of 1.5 m in 3 s, facing outward.
  const [sine, cosine] = [Math.sin((2 * Math.PI * time) / 3), Math.cos((2 * Math.PI * time) / 3)];
  await assertAt("Move", 1.5 * sine + cosine, time, 1.5 * cosine - sine);

  await holdHandle(page, "Move Y", 0, -20);
  await keyboard.press("Space");
  await picture(page);
  await button(page, "Play").waitFor();
  await mouse.up();
  await button(page, "Pause").waitFor();
});

test("an emitter at the point that the figure takes has its handles on the figure's chest", async () => {
  await openEffect(page, {
    preview: { ...preview, figure: "target" },
    parameters: [{ name: "target", type: "point", point: [3, 0, 0] }],
    emitters: [{ ...ONCE, at: "target" }],
  });
  const [{ y }, waist, head] = [await handleAt(page, "Move"), await pixelOf(3, 1), await pixelOf(3, 1.7)];
  assert.ok(y < waist.y && y > head.y, String(y));
});
