/** The view's exact pixels, and those of a PNG file. */
import type { Page } from "playwright-core";

export interface Pixels {
  width: number;
  height: number;
  /** With the top row first. */
  rgba: Buffer;
}

export const colorAt = ({ width, rgba }: Pixels, x: number, y: number) => [
  ...rgba.subarray(4 * (y * width + x), 4 * (y * width + x) + 3),
];

/** Evaluates an expression for an image in the page. */
async function pixelsOf(page: Page, image: string): Promise<Pixels> {
  const [width, height, base64] = await page.evaluate<[number, number, string]>(`(async () => {
    const image = await ${image};
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([context.getImageData(0, 0, image.width, image.height).data]));
    await new Promise((done) => (reader.onload = done));
    return [image.width, image.height, reader.result.split(",")[1]];
  })()`);
  return { width, height, rgba: Buffer.from(base64, "base64") };
}

export const decode = (page: Page, png: Buffer) =>
  pixelsOf(
    page,
    `fetch("data:image/png;base64,${png.toString("base64")}").then((file) => file.blob()).then(createImageBitmap)`,
  );

/** Gives the view this many pixels, and no more room on the page. */
export const sizeView = (page: Page, width: number, height: number) =>
  page.addStyleTag({
    content: `.canvas-host canvas { width: ${width}px !important; height: ${height}px !important }`,
  });

/** Restarts the effect and steps it by sixtieths of a second, with the keyboard's shortcuts. A canvas can be read
 * only in the frame that drew it, so the last step has a frame of its own. */
export const viewAtFrame = (page: Page, frames: number) =>
  pixelsOf(
    page,
    `(async () => {
      const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      press(".");
      await new Promise(requestAnimationFrame);
      press("r");
      for (let frame = 0; frame < ${frames}; frame++) press(".");
      await new Promise(requestAnimationFrame);
      return document.querySelector(".canvas-host canvas");
    })()`,
  );
