/** The tree, the clipboard, the timeline and the easings, with real key presses and drags. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import { join } from "node:path";
import { launch } from "./browser";
import { check, folderWith, image } from "./native";
import {
  button,
  drop,
  field,
  notice,
  opened,
  openEffect,
  pause,
  picture,
  reload,
  saved,
  statistic,
  valueIn,
} from "./page";
import { dragGrip, dragRow, grip, outlineOf, scrubTo } from "./tracks";

const site = await launch({ scale: 0.25 });
after(site.close);

const page = await site.open("editor/", { tracks: true, blankView: true });
const { keyboard } = page;
const keys = async (...each: string[]) => {
  for (const key of each) await keyboard.press(key);
};
const shot = (name: string) => ({ name, bursts: [{ count: 1 }], lifetime: 1 });
const shows = (expected: string) => outlineOf(page, expected);

test("rows are moved by dragging and by keys, and fold with their tracks", async () => {
  await openEffect(page, { emitters: ["a", "b", "c"].map(shot) });
  await dragRow(page, "a", "c");
  await shows("b c .a");
  await dragRow(page, "c", "b", "above");
  await shows("c .a b");
  await dragRow(page, "c", "a");
  await notice(page, "c cannot go under a: it would then trigger itself");

  await button(page, "b").click();
  await keys("Alt+ArrowRight", "Alt+ArrowUp");
  await shows("c .b .a");
  await keys("Alt+ArrowLeft");
  await shows("c .a b");
  await keys("m", "ArrowUp", "ArrowUp", "ArrowUp", "Enter");
  await shows("c .a ..b");
  await keys("ArrowLeft", "ArrowLeft");
  await shows("c .a");
  assert.equal(await field(page, "b track").count(), 0);
  await keys("d");
  await shows("c .a .a_2 ..b_2");
  await keys("Delete", "ArrowUp", "a");
  await shows("c .a .emitter");
  await keys("ArrowDown");
  assert.equal(await button(page, "emitter").getAttribute("aria-selected"), "true");
  await keys("Home", "ArrowUp");
  await page.locator("button:focus", { hasText: "Effect" }).waitFor();
  await reload(page);
  await shows("c .a ..b .emitter");
});

test("a subtree and its texture are cut in one tab, and pasted in another", async () => {
  const child = { name: "b", lifetime: 1, look: { texture: "art/b.tga" } };
  const emitters = [{ ...shot("a"), sub_emitters: [{ on: "birth", emitter: "b" }] }, child, shot("c")];
  const files = { "from.json": JSON.stringify({ mote: 1, emitters }), "art/b.tga": image(1, 2, 3) };
  const folder = folderWith(files);
  await drop(page, ".canvas-host", [join(folder, "from.json"), join(folder, "art")]);
  await opened(page, "from");
  await pause(page);
  await button(page, "a").click();
  await keys("Control+x");
  await shows("c");

  const other = await page.context().newPage();
  await other.goto("editor/");
  await other.locator(".canvas-host").waitFor();
  await openEffect(other, { emitters: [shot("a")] });
  await other.keyboard.press("Control+v");
  await outlineOf(other, "a a_2 .b");
  await other.keyboard.press("Control+Shift+v");
  await outlineOf(other, "a a_2 .b .a_3 ..b_2");
  const archive = unzipSync(await saved(other, "Save with textures"));
  assert.deepEqual(archive["art/b.tga"], files["art/b.tga"]);
  check(archive);
  await other.close();
});

test("bars, bursts and cues are dragged, the view follows, and each drag is one step", async () => {
  const rain = { name: "rain", rate: 100, duration: 1, lifetime: 2 };
  await openEffect(page, { cues: [{ name: "boom", time: 0.33 }], emitters: [shot("pop"), rain] });
  const emitter = () => valueIn(page, "emitters", 1);
  await scrubTo(page, 2);
  await dragGrip(page, "rain delay", 1.5);
  assert.deepEqual(await emitter(), { ...rain, delay: 1.5 });
  assert.equal(await button(page, "rain").getAttribute("aria-selected"), "true");
  await picture(page);
  assert.ok(Math.abs((await statistic(page, "Particles")) - 50) <= 1, "100 a second, for half a second");
  await keys("Control+z");
  assert.deepEqual(await emitter(), rain);

  await dragGrip(page, "rain start", 0.32);
  assert.deepEqual(await emitter(), { ...rain, delay: 0.33, duration: 0.67 }, "it snaps to the cue");
  await dragGrip(page, "rain end", 1, () => keyboard.press("Escape"));
  await keys("Control+z");
  assert.deepEqual(await emitter(), rain);

  await button(page, "Fit the timeline").click();
  await grip(page, "rain end").focus();
  await keys("Delete");
  await scrubTo(page, 1);
  await keys("b", "b", "i"); // B is for bloom, here as everywhere
  await grip(page, "rain burst 1").focus();
  await keys("ArrowLeft", "ArrowUp");
  assert.deepEqual(await emitter(), {
    name: "rain",
    rate: 100,
    bursts: [{ time: 0.9, count: 50 }],
    lifetime: 2,
  });
  assert.equal(await button(page, "pop").getAttribute("aria-selected"), "true");

  const width = async () => (await grip(page, "pop delay").boundingBox())?.width ?? 0;
  const before = await width();
  await keys("+");
  assert.ok(Math.abs((await width()) / before - 1.5) < 0.01);
  await dragGrip(page, "boom cue", 0.37);
  assert.equal(await valueIn(page, "cues", 0, "time"), 0.7);
  await grip(page, "rain burst 1").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Delete the burst" }).click();
  assert.equal(await valueIn(page, "emitters", 1, "bursts"), undefined);
});

test("an easing is chosen by its shape, for an animation and for a curve", async () => {
  const animations = [{ type: "scale", from: [0, 0, 0], to: [1, 1, 1], ease: "linear" }];
  const size_over_life = [
    [0, 0],
    [1, 2],
  ];
  await openEffect(page, { emitters: [{ ...shot("a"), size_over_life, animations }] });
  await button(page, "Ease").press("Enter");
  await page.locator("[role=menuitem]:focus").waitFor();
  await keys("ArrowDown", "ArrowRight", "ArrowDown", "Enter");
  assert.equal(await valueIn(page, "emitters", 0, "animations", 0, "ease"), "out_quad");
  for (const name of ["Out bounce", "In quad"]) {
    await button(page, "Size over life easing").click();
    await page.getByRole("menuitem", { name, exact: true }).click();
  }
  const curve = (await valueIn(page, "emitters", 0, "size_over_life")) as [number, number][];
  assert.ok(curve.length > 4 && curve.every(([t, value]) => Math.abs(value - 2 * t * t) <= 0.0051));
});

test("of 300 emitters, 15 levels deep, only the rows in sight are in the page", async () => {
  const emitters = Array.from({ length: 300 }, (_, at) => ({
    ...(at % 15 === 0 ? shot(`e${at}`) : { name: `e${at}`, lifetime: 1 }),
    ...(at % 15 < 14 && { sub_emitters: [{ on: "birth", emitter: `e${at + 1}` }] }),
    size: 0.01,
  }));
  await openEffect(page, { emitters });
  await button(page, "e0").click();
  await keys("End");
  await field(page, "e299 track").waitFor();
  assert.equal(await button(page, "e299").getAttribute("aria-level"), "15");
  assert.ok((await page.locator("[role=treeitem], .track").count()) < 70);
});
