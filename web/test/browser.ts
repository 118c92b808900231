/** The built pages, served on localhost to headless Chromium. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium, type Page } from "playwright-core";
import { preview } from "vite";

export const inRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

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

  /** Runs `use` on a page with storage of its own. An error in the page's console fails it. */
  async function visit(path: string, use: (page: Page) => Promise<void>): Promise<void> {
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
      await use(page);
    } finally {
      await context.close();
      assert.deepEqual(errors, []);
    }
  }

  return { visit, close: () => Promise.all([browser.close(), server.close()]) };
}
