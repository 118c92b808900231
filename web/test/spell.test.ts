/** A slash with sparks, made from nothing as in docs/editor.md, with the mouse and the keyboard. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { isNumbers, type Json, type Path } from "../src/model/json";
import { launch } from "./browser";
import { dragHandle } from "./handles";
import { check, folderWith, native } from "./native";
import { addKey, button, field, opened, pause, saved, valueIn } from "./page";
import { doubleClickTrack, dragGrip, dragRow, outlineOf, scrubTo } from "./tracks";

const site = await launch({ scale: 0.25 });
after(site.close);
const page = await site.open("editor/", { tracks: true });
const { keyboard } = page;

const text = async () => (await page.locator(".cm-line").allTextContents()).join("\n");
const click = (name: string) => button(page, name).click();
const emitter = (...path: Path) => valueIn(page, "emitters", ...path);
/** For each number, whether it is below, at or above 0. */
const signs = (value: Json | undefined) => (isNumbers(value) ? value.map(Math.sign) : value);

/** In one piece, so that it is one step of undo however slow the machine is. */
async function enter(label: string, typed: string): Promise<void> {
  await field(page, label).click();
  await keyboard.press("Control+a");
  await keyboard.insertText(typed);
  await keyboard.press("Enter");
}

async function rename(from: string, to: string): Promise<void> {
  await button(page, from).press("F2");
  await keyboard.type(`${to}\n`);
}

test("a slash with attached sparks is built, undone, redone and saved", async () => {
  await click("New effect");
  await opened(page, "untitled");
  await pause(page);
  const texts = [await text()];
  const steps = async (...acts: (() => Promise<unknown>)[]) => {
    for (const act of acts) {
      await act();
      await page.waitForFunction(
        (before) =>
          [...document.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n") !== before,
        texts.at(-1),
      );
      texts.push(await text());
    }
  };

  // One particle, drawn as a crescent.
  await steps(
    () => rename("emitter", "slash"),
    () => doubleClickTrack(page, "slash", 0.2),
    () => enter("Count", "1"),
    () => click("Remove rate"),
    () => click("Remove velocity"),
    () => dragGrip(page, "slash lifetime", -1.2),
    () => page.locator('[data-path$="].lifetime"]').getByRole("button", { name: "Random" }).click(),
    () => enter("Size max", "3"),
    () => enter("Size min", "3"),
    async () => {
      await click("Texture");
      await page.locator(".texture-picker").getByText("slash", { exact: true }).click();
    },
    () => addKey(page, "mesh", "Look"),
    () => page.locator('[data-path$="mesh.type"] select').selectOption("arc"),
  );
  assert.deepEqual(await emitter(0, "bursts"), [{ time: 0.2, count: 1 }]);
  assert.equal(await emitter(0, "lifetime"), 0.6);

  // It is lifted, tilted and spun.
  await click("Move handles");
  await steps(() => dragHandle(page, "Move Y", 0, -40));
  assert.deepEqual(signs(await emitter(0, "position")), [0, 1, 0]);
  await click("Rotate handles");
  await steps(
    () => dragHandle(page, "Rotate Z", 20, 20),
    () => addKey(page, "spin", "Orientation"),
    () => enter("Spin", "400"),
  );
  assert.match(JSON.stringify(await emitter(0, "orientation", "angles")), /^\[0,0,-?[1-9]/);

  // The sparks are attached, put at its tip, and timed.
  await steps(
    () => click("Add emitter"),
    () => rename("emitter", "sparks"),
    () => dragRow(page, "sparks", "slash"),
  );
  await outlineOf(page, "slash .sparks");
  await scrubTo(page, 0.3);
  await click("Move handles");
  await steps(
    () => dragHandle(page, "Move X", 40, -10),
    () => dragGrip(page, "sparks delay", 0.1),
    () => dragGrip(page, "sparks end", -0.2),
  );
  assert.deepEqual(signs(await emitter(1, "position")), [1, 0, 0]);
  assert.deepEqual(await emitter(1, "inherit"), { position: "always", rotation: "always" });
  const link = { on: "along", emitter: "sparks", rate: 40, delay: 0.1, limit: 40 * 0.3 };
  assert.deepEqual(await emitter(0, "sub_emitters"), [link]);

  for (const expected of texts.slice(0, -1).reverse()) {
    await keyboard.press("Control+z");
    assert.equal(await text(), expected);
  }
  assert.ok(await button(page, "Undo").isDisabled());
  for (const expected of texts.slice(1)) {
    await keyboard.press("Control+y");
    assert.equal(await text(), expected);
  }

  const file = { "slash.json": (await saved(page)).toString() };
  assert.equal(file["slash.json"], texts.at(-1));
  check(file);
  const rows = native("mote", ["dump", "slash.json", "--time", "0.7"], folderWith(file)).split("\n");
  const count = (pattern: RegExp) => rows.filter((row) => pattern.test(row)).length;
  assert.deepEqual([count(/^slash,.*,mesh,/), count(/^sparks,/)], [1, link.limit]);
});
