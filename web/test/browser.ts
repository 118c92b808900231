/** The built pages, served on localhost to headless Chromium. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium, type Page } from "playwright-core";
import { preview } from "vite";
import { inRoot } from "./native";

export interface PageOptions {
  /** Whether the gallery and the textures have thumbnails. */
  thumbnails?: boolean;
  /** Whether the timeline shows its tracks. */
  tracks?: boolean;
  /** Leaves out WebGL's draw calls, for a test that never looks at the view. Each page otherwise spends seconds
   * compiling shaders for the CPU. */
  blankView?: boolean;
}

/** Software rendering takes most of a test's time, so `scale` gives a page fewer pixels. */
export async function launch({ scale = 1 } = {}) {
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
      // Only WebGL needs the emulated GPU. The rest of a page is drawn far faster without it.
      "--disable-gpu-compositing",
      "--disable-gpu-rasterization",
      // A shader is otherwise compiled when it is linked, used or not, and again for the state that it draws with.
      "--disable-angle-features=warmUpPipelineCacheAtLink",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });

  const stillOpen: (() => Promise<void>)[] = [];

  /** A page with storage of its own. Its `finish` fails if there was an error in its console. */
  async function start(path: string, { thumbnails, tracks = false, blankView }: PageOptions = {}) {
    const context = await browser.newContext({
      baseURL: server.resolvedUrls?.local[0],
      viewport: { width: 1280, height: 720 },
      deviceScaleFactor: scale,
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.setDefaultTimeout(120_000);
    // Notices stay until they are replaced, so that no test races with their timers.
    await context.addInitScript(`{
      const start = setTimeout;
      window.setTimeout = (run, delay, ...rest) => (delay >= 4000 ? 0 : start(run, delay, ...rest));
    }`);
    // Tests read the JSON pane, and most have no use for the timeline's tracks.
    await context.addInitScript(`if (location.protocol === "http:") {
      localStorage["mote-json"] ??= true;
      localStorage["mote-tracks"] ??= ${String(tracks)};
    }`);
    if (!thumbnails)
      await context.addInitScript(`window.Worker = new Proxy(Worker, {
        construct: (Real, given) => (/thumbnails/.test(given[0]) ? { postMessage() {} } : new Real(...given)),
      })`);
    if (blankView)
      await context.addInitScript(`for (const name of Object.keys(WebGL2RenderingContext.prototype))
        if (/^draw(Arrays|Elements)/.test(name)) WebGL2RenderingContext.prototype[name] = () => {};`);
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(String(error.error())));
    context.on("console", (message) => {
      if (message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(message.text()))
        errors.push(message.text());
    });
    const page = await context.newPage();
    await page.goto(path);
    const finish = async () => {
      await context.close();
      assert.deepEqual(errors, []);
    };
    return { page, finish };
  }

  async function visit(path: string, act: (page: Page) => Promise<void>, options?: PageOptions): Promise<void> {
    const { page, finish } = await start(path, options);
    await act(page).finally(finish);
  }

  /** A page that lasts until `close`. */
  async function open(path: string, options?: PageOptions): Promise<Page> {
    const { page, finish } = await start(path, options);
    stillOpen.push(finish);
    return page;
  }

  const close = () =>
    Promise.all(stillOpen.map((finish) => finish())).finally(() =>
      Promise.all([browser.close(), server.close()]),
    );

  return { visit, open, close };
}

const SIDE = 64;

/** What the screen shows in the middle of a canvas, as SIDE by SIDE pixels of red, green and blue. */
export async function pictureOf(page: Page): Promise<number[][]> {
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  // The editor's tools are along the top, and its errors along the bottom.
  const clip = { x: box.x, y: box.y + 0.27 * box.height, width: box.width, height: 0.58 * box.height };
  const png = await page.screenshot({
    clip,
    style: ".statistics, .handles, .handle-tools, .banners { visibility: hidden }",
  });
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
