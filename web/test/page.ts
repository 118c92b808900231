/** What a person does in the editor's page, and sees there. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { valueAt, type Json, type Path } from "../src/model/json";
import { pictureOf } from "./browser";
import { folderWith } from "./native";

/** A button, or an emitter's row in the tree. */
export const button = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).or(page.getByRole("treeitem", { name, exact: true }));
export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
export const statistic = async (page: Page, name: string) =>
  Number((await page.locator(`dt:text-is("${name}") + dd`).innerText()).replaceAll(",", ""));

/** Once the view has caught up with the last action. */
export async function picture(page: Page): Promise<number[][]> {
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  return pictureOf(page);
}

/** Pauses at a share of the timeline. */
export async function scrub(page: Page, share: number): Promise<void> {
  const track = page.getByRole("group", { name: "Timeline" }).locator(".mantine-Slider-trackContainer");
  const { width = 0 } = (await track.boundingBox()) ?? {};
  await track.click({ position: { x: share * width, y: 5 } });
  await button(page, "Play").waitFor();
}

export async function saved(page: Page, how = "Save"): Promise<Buffer> {
  const download = page.waitForEvent("download");
  await button(page, how).click();
  return readFileSync(await (await download).path());
}

/** As from a file manager, onto the middle of an element. */
export async function drop(page: Page, onto: string, files: string[]): Promise<void> {
  const box = await page.locator(onto).boundingBox();
  assert.ok(box);
  const session = await page.context().newCDPSession(page);
  const at = {
    x: box.x + box.width / 2,
    y: box.y + box.height / 2,
    data: { items: [], files, dragOperationsMask: 1 },
  };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, ...at });
}

/** Clicks a field and replaces its text, one key at a time, so that each half-typed text reaches the editor.
 * A tab at its end leaves the field. */
export async function type(page: Page, label: string, text: string): Promise<void> {
  await field(page, label).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.type(text.replace(/\t$/, ""));
  if (text.endsWith("\t")) await page.keyboard.press("Tab");
}

/** Presses a key's + button in a group of the controls, where it may be folded away. */
export async function addKey(page: Page, key: string, group: string): Promise<void> {
  const region = page.getByRole("region", { name: group, exact: true });
  const folds = region.locator("> .adders > .fold");
  if ((await folds.count()) > 0) await folds.click();
  await region.getByRole("button", { name: `Add ${key}`, exact: true }).click();
}

export const notice = (page: Page, text: string | RegExp) => page.locator(".notice").getByText(text).waitFor();

/** From the JSON pane, which holds the whole text only of a short effect. */
export async function valueIn(page: Page, ...path: Path): Promise<Json | undefined> {
  const lines = await page.locator(".cm-line").allTextContents();
  return valueAt(JSON.parse(lines.join("\n")) as Json, path);
}

/** Through a button that opens the browser's file dialog. */
export async function choose(page: Page, name: string, files: string | string[]): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await button(page, name).click();
  await (await chooser).setFiles(files);
}

export async function opened(page: Page, name: string): Promise<void> {
  await page.waitForFunction((title) => document.title === title, `${name} · Mote`);
  await page.locator(".starts").waitFor({ state: "detached" });
}

/** Without a GPU, a view that plays slows every other step. */
export async function pause(page: Page): Promise<void> {
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  await button(page, "Pause").dispatchEvent("click");
}

let effects = 0;

/** Opens an effect with these keys. */
export async function playEffect(page: Page, keys: object): Promise<void> {
  const name = `effect_${++effects}`;
  const folder = folderWith({ [`${name}.json`]: JSON.stringify({ mote: 1, ...keys }) });
  await drop(page, ".canvas-host", [join(folder, `${name}.json`)]);
  await opened(page, name);
}

/** The same, paused. */
export async function openEffect(page: Page, keys: object): Promise<void> {
  await playEffect(page, keys);
  await pause(page);
}

/** Once the page no longer asks to be kept open for the draft that it is writing. */
export async function draftKept(page: Page): Promise<void> {
  await page.waitForFunction('dispatchEvent(new Event("beforeunload", { cancelable: true }))');
}

export async function reload(page: Page): Promise<void> {
  await draftKept(page);
  await page.reload();
  await page.locator(".canvas-host").waitFor();
}
