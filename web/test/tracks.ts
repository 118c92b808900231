/** What a person does in the tree and on the timeline. */
import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { button } from "./page";

export const grip = (page: Page, name: string) => page.getByRole("slider", { name, exact: true });

async function boxOf(locator: Locator) {
  await locator.scrollIntoViewIfNeeded();
  const box = await locator.boundingBox();
  assert.ok(box);
  return box;
}

/** Waits until the tree has these rows, each with a dot for each level, as in "blade .sparks". */
export async function outlineOf(page: Page, expected: string): Promise<void> {
  const read = `[...document.querySelectorAll("[role=treeitem]")]
    .map((row) => ".".repeat(row.ariaLevel - 1) + row.ariaLabel).join(" ")`;
  const isThere = page.waitForFunction(`${read} === ${JSON.stringify(expected)}`);
  await isThere.catch(async () => assert.equal(await page.evaluate(read), expected));
}

export async function dragRow(page: Page, name: string, target: string, where: "into" | "above" = "into") {
  const [from, to] = [await boxOf(button(page, name)), await boxOf(button(page, target))];
  await page.mouse.move(from.x + 70, from.y + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(to.x + 70, to.y + (where === "into" ? to.height / 2 : 2), { steps: 2 });
  await page.mouse.move(to.x + 72, to.y + (where === "into" ? to.height / 2 : 2));
  await page.mouse.up();
}

/** Read off the ruler: where time 0 is on the screen, and the pixels in a second. */
async function rulerOf(page: Page) {
  const [zero, next] = [0, 1].map((at) => page.locator(".ruler span").nth(at)) as [Locator, Locator];
  const [first, second] = [await zero.boundingBox(), await next.boundingBox()];
  assert.ok(first && second);
  return { ...first, perSecond: (second.x - first.x) / Number(await next.innerText()) };
}

/** Shift snaps the playhead to a tick. */
export async function scrubTo(page: Page, seconds: number): Promise<void> {
  const { x, y, perSecond } = await rulerOf(page);
  await page.keyboard.down("Shift");
  await page.mouse.click(x + seconds * perSecond, y + 8);
  await page.keyboard.up("Shift");
}

/** Drags a part of the timeline by this many seconds. `meanwhile` runs before the button is let go. */
export async function dragGrip(page: Page, name: string, seconds: number, meanwhile?: () => Promise<void>) {
  const box = await boxOf(grip(page, name));
  const { perSecond } = await rulerOf(page);
  // A bar is taken by its side, clear of any marker at its start.
  const [x, y] = [box.x + Math.min(box.width / 2, 16), box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + seconds * perSecond, y, { steps: 2 });
  await meanwhile?.();
  await page.mouse.up();
}

export async function doubleClickTrack(page: Page, name: string, seconds: number): Promise<void> {
  const { y, height } = await boxOf(page.getByRole("group", { name: `${name} track`, exact: true }));
  const { x, perSecond } = await rulerOf(page);
  await page.mouse.dblclick(x + seconds * perSecond, y + height / 2);
}
