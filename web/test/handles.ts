/** The handles and outlines in the editor's view, as a person finds and drags them. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";

export interface Point {
  x: number;
  y: number;
}

/** W shows "Move", "Move X" and "Move XZ"; E shows "Rotate Y"; and T shows "Scale", "Radius" and "Max X". */
export const handle = (page: Page, name: string) => page.locator(`.gizmo [aria-label="${name} handle"]`);

/** The point of the page to hold the handle by. "Move" and "Scale" are at the origin of their part. */
export async function handleAt(page: Page, name: string): Promise<Point> {
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  const box = await handle(page, name).locator("circle").boundingBox();
  assert.ok(box, name);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Presses the handle and moves it by so many pixels right and down. The button stays down. */
export async function holdHandle(page: Page, name: string, right: number, down: number): Promise<void> {
  const { x, y } = await handleAt(page, name);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 2 });
}

export async function dragHandle(page: Page, name: string, right: number, down: number): Promise<void> {
  await holdHandle(page, name, right, down);
  await page.mouse.up();
}
