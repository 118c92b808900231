/** The view's scene and its measures of cost, against formulas. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { formatTime, meanTime, measureTick } from "../src/cost/timing";
import { launch } from "./browser";
import { check, folderWith } from "./native";
import { button, drop, field, opened, openEffect, saved, valueIn } from "./page";
import { colorAt, decode, sizeView, viewAtFrame, type Pixels } from "./pixels";

const site = await launch();
after(site.close);

const page = await site.open("editor/");
await sizeView(page, 100, 100);
await button(page, "Close").click();
await button(page, "Ground grid").click();

/** Level, 2 m up and 5 m away. A metre at the origin is 10 pixels, and the origin is at (50, 70). */
const CAMERA = { eye: [0, 2, 5], target: [0, 2, 0], fov: 90 };
const ONCE = { bursts: [{ count: 1 }], lifetime: 5 };
const MARKER = { ...ONCE, size: 0.4, color: "#ff0000", look: { depth_test: false } };

const near = (value: number | undefined, expected: number, within: number) =>
  assert.ok(Math.abs(Number(value) - expected) <= within, `${value} is not ${expected} within ${within}`);

/** The mean column and row of the pixels that are pure red. */
function middleOfRed(view: Pixels): number[] {
  const all = Array.from({ length: 100 * 100 }, (_, at) => [at % 100, Math.floor(at / 100)] as const);
  const red = all.filter(([x, y]) => colorAt(view, x, y).join() === "255,0,0");
  return ([0, 1] as const).map((axis) => red.reduce((sum, at) => sum + at[axis] + 0.5, 0) / red.length);
}

/** The shortcuts do not apply inside a field or a menu. */
async function press(key: string): Promise<void> {
  await page.locator(".canvas-host").press(key);
}

test("a soft quad fades by its distance to the floor, on the screen too", async () => {
  const billboards = [{ size: 2, color: "#ff0000", look: { soft: 4 } }];
  await openEffect(page, { billboards, preview: { ...CAMERA, scene: "floor", daylight: 0 } });
  const view = await viewAtFrame(page, 1);
  // The ray falls 1 / 50 m in each metre, for each row below the middle. The floor's own red is below 10.
  for (let row = 60; row < 70; row++)
    near(colorAt(view, 50, row)[0], 255 * Math.min((100 / (row + 0.5 - 50) - 5) / 4, 1), 10);

  const style = ".viewport > :not(.canvas-host), .canvas-host > :not(canvas) { display: none }";
  const screen = await decode(page, await page.locator(".canvas-host canvas").screenshot({ style }));
  assert.deepEqual(colorAt(screen, 50, 65), colorAt(view, 50, 65));
});

test("the scene menu's floor, wall and figure stop particles, and undo takes each away", async () => {
  const thrown = (position: number[], velocity: number[]) => ({
    ...MARKER,
    position,
    velocity: { min: velocity, max: velocity },
    collision: { response: "stick", world: true },
  });
  const choose = async (label: string, choice: string) => {
    await press("g");
    await field(page, label).selectOption(choice);
    await page.keyboard.press("Escape");
  };
  const afterOneSecond = async () => middleOfRed(await viewAtFrame(page, 60));

  // It falls 2 m in half a second, and is then 1 m to the right.
  await openEffect(page, { emitters: [thrown([0, 2, 0], [2, -4, 0])], preview: CAMERA });
  assert.deepEqual(await afterOneSecond(), [70, 90]);
  await choose("Preview scenery", "Floor");
  assert.deepEqual(await afterOneSecond(), [60, 70]);
  await press("Control+z");
  assert.deepEqual(await afterOneSecond(), [70, 90]);

  // The wall is 7 m from the eye, where 3.5 m is 25 pixels.
  await openEffect(page, { emitters: [thrown([3.5, 2, 0], [0, 0, -9])], preview: CAMERA });
  await choose("Preview scenery", "Floor and wall");
  near((await afterOneSecond())[0], 75, 0.5);

  // A target stands 4 m away, with a chest about 0.1 m deep.
  await openEffect(page, { emitters: [thrown([0, 1.3, 0], [4.6, 0, 0])], preview: CAMERA });
  await choose("Preview figure", "Is its target");
  near((await afterOneSecond())[0], 89, 0.5);
  assert.deepEqual(await valueIn(page, "preview"), { ...CAMERA, figure: "target" });
  await press("Control+z");
  near((await afterOneSecond())[0], 96, 0.5);
});

test("B turns bloom on, which spreads light above 1 and is saved", async () => {
  const billboards = [{ position: [0, 2, 0], color: "#ff0000", look: { brightness: 3 } }];
  await openEffect(page, { billboards, preview: CAMERA });
  const beside = async () => colorAt(await viewAtFrame(page, 1), 58, 50)[0] ?? 0;
  assert.equal(await beside(), 0);
  await press("b");
  assert.ok((await beside()) > 30);
  check({ "a.json": await saved(page) });
  await press("b");
  assert.equal(await beside(), 0);
});

test("the overdraw view counts every quad, and gives the mean and the worst", async () => {
  const at = { position: [0, 2, 0] };
  const emitters = [{ ...ONCE, ...at, bursts: [{ count: 99 }] }];
  const billboards = [
    { ...at, size: 4, look: { texture: "builtin:ring" } },
    { ...at, size: 2 },
  ];
  await openEffect(page, { emitters, billboards, preview: { ...CAMERA, scene: "courtyard" } });
  await press("o");
  const view = await viewAtFrame(page, 1);
  assert.deepEqual(
    [25, 35, 42, 50].map((x) => colorAt(view, x, 50).join()),
    ["0,0,0", "64,16,4", "128,32,8", "255,255,255"],
  );
  const layers = 40 * 40 + 20 * 20 + 99 * 10 * 10;
  assert.deepEqual(await field(page, "Overdraw figures").locator("dd").allInnerTexts(), [
    (layers / (40 * 40)).toFixed(2),
    "101",
    (layers / (100 * 100)).toFixed(2),
  ]);
  await press("o");
  await field(page, "Overdraw figures").waitFor({ state: "detached" });
});

test("the table has each emitter's particles, quads and time, and a row selects its item", async () => {
  const burst = (name: string, count: number, look = {}) => ({
    name,
    bursts: [{ count }],
    lifetime: 25,
    size: 0.1,
    look,
  });
  const cross = { facing: "cross", planes: 3, blend: "cutout" };
  const folder = folderWith({
    "spell.json": JSON.stringify({
      mote: 1,
      emitters: [burst("few", 7), burst("crosses", 20, cross)],
      children: [{ file: "inner.json" }],
      preview: CAMERA,
    }),
    "inner.json": JSON.stringify({ mote: 1, emitters: [burst("unseen", 1200, { facing: "none" })] }),
  });
  await drop(page, ".canvas-host", [join(folder, "spell.json")]);
  await opened(page, "spell");
  await drop(page, ".canvas-host", [join(folder, "inner.json")]);
  await page.locator(".banner").waitFor({ state: "detached" });
  await press("p");
  await field(page, "Cost")
    .getByText(/^Mean of \d+ frames/)
    .waitFor();
  await viewAtFrame(page, 6);
  const rows = (await field(page, "Cost").locator("tbody tr, tfoot tr").allInnerTexts()).map((row) =>
    row.trim().split(/\s*\t\s*/),
  );
  assert.deepEqual(
    rows.map((cells) => cells.slice(0, 3)),
    [
      ["few", "7", "7"],
      ["crosses", "20", "60"],
      ["inner: unseen", "1,200", "0"],
      ["All, with sorting", "1,227", "67"],
    ],
  );
  for (const cells of rows) assert.match(cells[3] ?? "", /^(< )?[\d,]+$/);

  const [table, tools] = [
    await field(page, "Cost").boundingBox(),
    await field(page, "Handle tools").boundingBox(),
  ];
  assert.ok(table && tools && table.y + table.height < tools.y, "in a narrow view it is above the tools");

  await field(page, "Cost").getByText("60", { exact: true }).click();
  await field(page, "Planes").waitFor();
  await button(page, "Select inner: unseen").press("Enter");
  await page.locator('[data-path="children[0].file"]').waitFor();
});

test("times far below the clock's step average out, within the error that is claimed", () => {
  const [tick, frames, microseconds] = [1, 2000, 30];
  let time = 0;
  assert.equal(
    measureTick(() => Math.floor((time += 0.3))),
    tick,
  );
  let milliseconds = 0;
  for (let frame = 0; frame < frames; frame++) {
    const start = frame * 16.6180339;
    milliseconds += Math.floor(start + microseconds / 1000) - Math.floor(start);
  }
  const measured = meanTime({ milliseconds, zones: frames }, frames, tick);
  near(measured.mean, microseconds, measured.error);
  near(measured.error, (1000 * Math.sqrt(frames * 0.03 * 0.97)) / frames, 0.2); // a binomial's deviation
  assert.equal(formatTime({ mean: 1234, error: 40 }), "1,230");
  assert.equal(formatTime(meanTime({ milliseconds: 0, zones: 100 }, 100, tick)), "< 20");
});
