/** The built pages, served on localhost to headless Chromium. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium, type Page } from "playwright-core";
import { preview } from "vite";
import { inRoot } from "./native";

export async function launch() {
  // All of build-web/ is served, so the editor is in a folder, as it would be on most hosts.
  const server = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir: inRoot("build-web") },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });

  /** Runs `act` on a page with storage of its own. An error in the page's console fails it. */
  async function visit(path: string, act: (page: Page) => Promise<void>): Promise<void> {
    const context = await browser.newContext({
      baseURL: server.resolvedUrls?.local[0],
      viewport: { width: 1280, height: 720 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(120_000);
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(String(error.error())));
    context.on("console", (message) => {
      if (message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(message.text()))
        errors.push(message.text());
    });
    try {
      const page = await context.newPage();
      await page.goto(path);
      await act(page);
    } finally {
      await context.close();
      assert.deepEqual(errors, []);
    }
  }

  return { visit, close: () => Promise.all([browser.close(), server.close()]) };
}

const SIDE = 64;

/** What the screen shows in the middle of a canvas, as SIDE by SIDE pixels of red, green and blue. */
export async function pictureOf(page: Page): Promise<number[][]> {
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  // The editor's statistics and tools are along the top, and its errors along the bottom.
  const clip = { x: box.x, y: box.y + 0.27 * box.height, width: box.width, height: 0.58 * box.height };
  const png = await page.screenshot({ clip });
  const bytes = await page.evaluate(
    async ([base64, side]) => {
      const blob = await (await fetch(`data:image/png;base64,${base64}`)).blob();
      const small = await createImageBitmap(blob, {
        resizeWidth: side,
        resizeHeight: side,
        resizeQuality: "high",
      });
      const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
      context?.drawImage(small, 0, 0);
      return [...(context?.getImageData(0, 0, side, side).data ?? [])];
    },
    [png.toString("base64"), SIDE] as const,
  );
  return Array.from({ length: SIDE * SIDE }, (_, pixel) => bytes.slice(4 * pixel, 4 * pixel + 3));
}

/** How many pixels differ by enough to see. */
export const changed = (one: number[][], other: number[][]) =>
  one.filter((pixel, at) => pixel.some((value, channel) => Math.abs(value - (other[at]?.[channel] ?? 0)) > 8))
    .length;
