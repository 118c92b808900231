/** The editor's controls, with real key presses and drags. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { changed, launch } from "./browser";
import { addKey, button, field, notice, openEffect, picture, scrub, statistic, type, valueIn } from "./page";

const site = await launch({ scale: 0.25 });
after(site.close);

// One page serves them all, since starting one takes longer than most of these tests.
const page: Page = await site.open("editor/");
const { keyboard, mouse } = page;
const emitter = (...path: (string | number)[]) => valueIn(page, "emitters", 0, ...path);
const openEmitter = (keys: object) => openEffect(page, { emitters: [{ name: "one", ...keys }] });

/** Drags sideways through each of these distances in pixels. */
async function drag(label: string, ...stops: number[]): Promise<void> {
  const box = await field(page, label).boundingBox();
  assert.ok(box);
  await mouse.move(box.x + 10, box.y + 10);
  await mouse.down();
  for (const pixels of stops) await mouse.move(box.x + 10 + pixels, box.y + 10);
  await mouse.up();
}

test("a key's time is what was typed, even among keys of the same time", async () => {
  await openEmitter({
    lifetime: 1,
    color_over_life: [[0, "#ffffff"]],
    size_over_life: [
      [0, 1],
      [0.5, 2],
      [0.5, 3],
      [1, 4],
    ],
  });
  await button(page, "Color over life presets").click();
  await page.getByRole("menuitem", { name: "Fire" }).click();
  await button(page, "Color over life key 3").click();
  await type(page, "Color over life t", "0.5");
  assert.deepEqual(await emitter("color_over_life"), [
    [0, "#fff0c0"],
    [0.25, "#ffa030"],
    [0.5, "#ff4010a0"],
    [1, "#60100000"],
  ]);
  await type(page, "Color over life t", "0.125\n");
  assert.deepEqual(await emitter("color_over_life", 1), [0.125, "#ff4010a0"]);
  await type(page, "Color over life t", "15\n");
  await notice(page, "from 0 to 1");
  assert.deepEqual(await emitter("color_over_life", 1), [0.125, "#ff4010a0"]);

  await button(page, "Size over life key 3").click();
  await type(page, "Size over life t", "0.5");
  assert.deepEqual(await emitter("size_over_life"), [
    [0, 1],
    [0.5, 2],
    [0.5, 3],
    [1, 4],
  ]);
});

test("one end of a range pushes the other only for as long as it must", async () => {
  await openEmitter({ lifetime: [1, 2] });
  await type(page, "Lifetime min", "15\t");
  assert.deepEqual(await emitter("lifetime"), [15, 15]);
  await type(page, "Lifetime min", "1.5");
  assert.deepEqual(await emitter("lifetime"), [1.5, 2]);
  await type(page, "Lifetime max", "10");
  assert.deepEqual(await emitter("lifetime"), [1.5, 10]);
  await type(page, "Lifetime max", "2");
  await drag("Lifetime min", 300, 0);
  await drag("Lifetime max", -45, 0);
  assert.deepEqual(await emitter("lifetime"), [1.5, 2]);
  await button(page, "Random between two values").click();
  assert.equal(await emitter("lifetime"), 1.75);
  await button(page, "Random between two values").click();
  assert.deepEqual(await emitter("lifetime"), [1.5, 2]);
});

test("a number is what was typed, or it stays as it was and the user is told", async () => {
  await openEmitter({ rate: 40, max_particles: 10 });
  await type(page, "Rate", "1e3\t");
  assert.equal(await emitter("rate"), 1000);
  await type(page, "Rate", "2,000\t");
  await notice(page, "Write 2000 or 2.000");
  await type(page, "Rate", "12x\n");
  await notice(page, "not a number");
  await keyboard.type("77");
  await keyboard.press("Escape");
  assert.equal(await emitter("rate"), 1000);
  for (const start of [255, 199, 0.123]) {
    await type(page, "Rate", String(start));
    await keyboard.press("ArrowUp");
    assert.ok(Number(await emitter("rate")) > start);
    await keyboard.press("ArrowDown");
    assert.equal(await emitter("rate"), start);
  }
  await type(page, "Max particles", "1.5");
  assert.equal(await emitter("max_particles"), 1.5);
  await page.locator(".banner").getByText("whole number").waitFor();
});

test("keys go where the user clicked or dragged", async () => {
  await openEmitter({
    rate: 40,
    lifetime: 1,
    speed_over_life: [
      [0, 1],
      [1, -1],
    ],
  });
  await button(page, "one").dblclick();
  await keyboard.type("flame");
  await field(page, "Rate").click();
  await keyboard.type("300");
  await keyboard.press("Backspace");
  assert.deepEqual([await emitter("name"), await emitter("rate")], ["flame", 30]);

  await button(page, "flame").click();
  await drag("Rate", 30);
  await drag("Rate", 30);
  await keyboard.press("Backspace");
  assert.deepEqual([await emitter("name"), await emitter("rate")], ["flame", 50]);

  await button(page, "flame").click();
  const curve = page.locator(".keys > .curve");
  const [area, last] = [await curve.boundingBox(), await button(page, "Speed over life key 2").boundingBox()];
  assert.ok(area && last);
  assert.ok(Math.abs((last.y + last.height / 2 - area.y) / area.height - 0.75) < 0.02, "-1, from 2 down to -2");
  await curve.click({ position: { x: area.width / 2, y: 10 } });
  await keyboard.press("ArrowRight");
  assert.equal(await emitter("speed_over_life", 1, 0), 0.51);
  await keyboard.press("Delete");
  assert.deepEqual(await emitter("speed_over_life"), [
    [0, 1],
    [1, -1],
  ]);
});

test("keys that an edit removes are named, and come back", async () => {
  const keys = {
    lifetime: 2,
    shape: { type: "sphere", radius: 7 },
    velocity: { spread: 9, speed: 3 },
    size: 0.3,
    size_over_life: [[0, 2]],
  };
  await openEmitter(keys);
  await button(page, "Remove lifetime").click();
  await notice(page, "removed Size over life");
  await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await field(page, "Type").selectOption("box");
  await field(page, "Type").selectOption("sphere");
  assert.deepEqual(await emitter(), { name: "one", ...keys });
  await addKey(page, "min", "Velocity");
  await notice(page, "removed Spread and Speed");
  await type(page, "Find a key", "width");
  await button(page, "Add width").click();
  await notice(page, "removed Size");
  assert.deepEqual([await emitter("width"), await emitter("height")], [0.3, 0.3]);
  await openEmitter({});
  assert.equal(await field(page, "Find a key").inputValue(), "");
});

test("a swatch keeps the alpha, and half a colour changes nothing", async () => {
  await openEmitter({ lifetime: 1, color_over_life: [[0, "#ffffff00"]] });
  await field(page, "Color over life color").click();
  await button(page, "#e02800").click();
  assert.equal(await emitter("color_over_life", 0, 1), "#e0280000");
  await type(page, "Color over life color", "#1020304\t");
  await notice(page, "#rrggbb");
  assert.equal(await emitter("color_over_life", 0, 1), "#e0280000");
  await type(page, "Color over life color", "#ffffff\t");
  assert.equal(await emitter("color_over_life", 0, 1), "#ffffff");
});

test("a sub-emitter is offered the other emitters, and a new one", async () => {
  await openEffect(page, { emitters: [{ name: "one" }, { name: "two" }] });
  await button(page, "Add sub emitters").click();
  assert.deepEqual(await field(page, "Emitter").locator("option").allTextContents(), ["two", "New emitter…"]);
  await field(page, "Emitter").selectOption("New emitter…");
  assert.equal(await emitter("sub_emitters", 0, "emitter"), await valueIn(page, "emitters", 2, "name"));
});

test("the timeline uses the length that it shows, and stops at its end", async () => {
  await openEmitter({ rate: 100, lifetime: 5, max_particles: 10 });
  await scrub(page, 0.1);
  await picture(page);
  assert.ok((await statistic(page, "Dropped")) > 0);
  await openEmitter({ bursts: [{ count: 1 }], lifetime: 2 });
  await page.locator("dt", { hasText: "Dropped" }).waitFor({ state: "detached" });

  const own = await field(page, "Length").inputValue();
  assert.ok(Math.abs(Number(own) - 2) < 0.15);
  await type(page, "Length", "7200\n");
  await notice(page, "to 3600");
  assert.equal(await field(page, "Time").getAttribute("aria-valuemax"), own);
  await type(page, "Length", "0.1\n");
  await button(page, "Next frame").click({ clickCount: 8 });
  assert.equal(await page.locator(".clock").innerText(), "0.10 /");
  await field(page, "Length").click();
  await keyboard.press("Backspace");
  await keyboard.press("Tab");
  assert.equal(await field(page, "Length").inputValue(), own);
});

test("the view takes in an emitter that starts late", async () => {
  await openEmitter({ delay: 40, position: [50, 0, 0], rate: 5, lifetime: 1 });
  await button(page, "Keep this view in the file").click();
  assert.equal(Math.round(Number(await valueIn(page, "preview", "target", 0))), 50);
  assert.ok(Number(await field(page, "Length").inputValue()) > 40);
});

test("with an error, hiding works, nothing claims success, and a click leads to the place", async () => {
  await openEmitter({ rate: 5, lifetime: 1, size: 1 });
  await scrub(page, 0.1);
  const shown = await picture(page);
  await type(page, "Size", "-1");
  await page.locator(".banner").waitFor();
  await button(page, "Hide one").click();
  assert.ok(changed(shown, await picture(page)) > 100);
  await keyboard.press("Control+z");
  await button(page, "Show one").click();
  assert.equal(changed(shown, await picture(page)), 0);

  await page.getByRole("textbox", { name: "JSON" }).click();
  await keyboard.press("Control+End");
  await keyboard.insertText("\n".repeat(150));
  await keyboard.type("x");
  await button(page, "Keep this view in the file").click();
  await notice(page, "Nothing was changed");
  await button(page, "JSON").click();
  await page.locator(".banner").getByText("Line 151").click();
  await page.locator(".cm-focused .cm-lintRange-error").waitFor();
  await picture(page);
  const box = await page.locator(".cm-lintRange-error").boundingBox();
  assert.ok(box && box.y > 0 && box.y < 720);
});
