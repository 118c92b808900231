/** The editor, used as a person uses it. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { valueAt, type Json } from "../src/model/json";
import { changed, launch, type PageOptions } from "./browser";
import { button, drop, field, picture, reload, saved, scrub, statistic, type } from "./page";
import { check, folderWith, GALLERY, image, inRoot } from "./native";

const site = await launch({ scale: 0.25 });
after(site.close);
const inEditor = (act: (page: Page) => Promise<void>, options?: PageOptions) => () =>
  site.visit("editor/", act, options);

test(
  "a gallery effect is changed, undone, reloaded and saved",
  inEditor(async (page) => {
    await button(page, "Campfire").click();
    await scrub(page, 0.1);
    await button(page, "flames").click();
    let before = await picture(page);
    const showsChange = async (what: string) => {
      const now = await picture(page);
      assert.ok(changed(before, now) > 20, `${what} changed ${changed(before, now)} pixels`);
      return (before = now);
    };

    await type(page, "Rate", "150");
    await showsChange("the rate");
    await button(page, "Color over life key 2").click();
    await type(page, "Color over life color", "#2060ff");
    await button(page, "flames").click();
    const recoloured = await showsChange("the gradient");
    await button(page, "Texture").click();
    await button(page, "ring").click();
    await showsChange("the texture");
    await page.keyboard.press("Control+z");
    assert.equal(changed(await picture(page), recoloured), 0);

    await reload(page);
    await scrub(page, 0.1);
    assert.equal(changed(await picture(page), recoloured), 0);
    const text = (await saved(page)).toString();
    check({ "campfire.json": text });

    const expected = JSON.parse(readFileSync(inRoot("effects/gallery/campfire.json"), "utf8")) as {
      emitters: { name: string; rate: number; color_over_life: [number, string][] }[];
    };
    const flames = expected.emitters.find(({ name }) => name === "flames");
    assert.ok(flames?.color_over_life[1]);
    flames.rate = 150;
    flames.color_over_life[1][1] = "#2060ff";
    assert.deepEqual(JSON.parse(text), expected);
  }),
);

test(
  "every gallery effect has a thumbnail",
  inEditor(
    async (page) => {
      for (const at of GALLERY.keys()) await page.locator(".gallery .thumbnail img").nth(at).waitFor();
    },
    { thumbnails: true, blankView: true },
  ),
);

test(
  "an effect is made from nothing, by keyboard, and its JSON and errors follow",
  inEditor(async (page) => {
    const keys = async (...each: string[]) => {
      for (const key of each) await page.keyboard.press(key);
    };
    await page.locator("button:focus", { hasText: "New effect" }).waitFor();
    await keys("Enter");
    await scrub(page, 0.1);
    await button(page, "emitter").focus();
    await keys("F2");
    await page.keyboard.type("drops\n");
    const alone = await picture(page);
    const count = await statistic(page, "Particles");
    assert.ok(count >= 40 && count <= 80, "40 a second, for 1 to 2 seconds");

    await keys("d");
    await button(page, "drops_2").waitFor();
    assert.ok(changed(alone, await picture(page)) > 20);
    await keys("h");
    assert.equal(changed(alone, await picture(page)), 0);
    await keys("s");
    assert.ok(changed(alone, await picture(page)) > 20);
    await keys("s", "Delete");
    assert.equal(changed(alone, await picture(page)), 0);

    await keys("/");
    await page.keyboard.type("gravity");
    await button(page, "Add acceleration").press("Enter");
    await keys("Tab");
    await page.keyboard.type("-1,5\t");
    await button(page, "Show all keys").click();
    const json = page.getByRole("textbox", { name: "JSON" });
    assert.match(await json.innerText(), /"acceleration": \[0, -1\.5, 0\]/);
    const good = await picture(page);

    await json.getByText("20", { exact: true }).dblclick();
    await page.keyboard.insertText("360"); // at once, since 3 and 36 would play
    await page.locator('[data-path="emitters[0].velocity.spread"]').getByText("from 0 to 180").waitFor();
    assert.equal(await field(page, "Spread").inputValue(), "360");
    assert.equal(await page.locator(".cm-lintRange-error").innerText(), '"spread": 360');
    await page.keyboard.type(",");
    await page
      .locator(".banner")
      .getByText(/^Line \d+/)
      .waitFor();
    assert.equal(changed(good, await picture(page)), 0);
  }),
);

test(
  "dropped files open, are saved whole, and travel in a link; their names stay text",
  inEditor(async (page) => {
    const name = "<img src=x onerror=alert(1)>";
    const effect = {
      mote: 1,
      emitters: [{ name }],
      billboards: [{ size: 10, look: { texture: "art/sign.tga" } }],
      preview: { eye: [0, 0, 2], target: [0, 0, 0] },
    };
    const text = `\uFEFF${JSON.stringify(effect, null, "\t").replaceAll("\n", "\r\n")}`;
    const folder = folderWith({
      "<b>.json": text,
      "art/sign.tga": image(0, 255, 0),
      "blue.tga": image(0, 0, 255),
    });
    await button(page, "New effect").waitFor();
    await drop(page, ".starts", [join(folder, "<b>.json")]);
    await page.locator(".banner").getByText("art/sign.tga").waitFor();
    await drop(page, ".json .text", [join(folder, "art")]);
    await page.locator(".banner").waitFor({ state: "detached" });
    await button(page, "Pause").click();
    assert.deepEqual((await picture(page))[2080], [0, 255, 0]);
    await button(page, name).waitFor();
    assert.equal(await page.locator("img[src=x]").count(), 0);

    assert.equal((await saved(page)).toString(), text);
    const archive = unzipSync(await saved(page, "Save with textures"));
    assert.deepEqual(Object.keys(archive), ["<b>.json", "art/sign.tga"]);
    check(archive);

    await button(page, "sign.tga 1").click();
    await drop(page, ".canvas-host", [join(folder, "blue.tga")]);
    await button(page, "blue.tga 1").waitFor();
    await button(page, "Copy link").click();
    await page.getByText("Copied a link").waitFor();
    await site.visit(await page.evaluate<string>("navigator.clipboard.readText()"), async (other) => {
      await button(other, "Pause").click();
      assert.deepEqual((await picture(other))[2080], [0, 0, 255]);
      const linked = JSON.parse((await saved(other)).toString().slice(1)) as Json;
      assert.equal(valueAt(linked, ["emitters", 0, "name"]), name);
    });
  }),
);

test(
  "a scatter, a label with a font, and a host texture show",
  inEditor(async (page) => {
    await button(page, "New effect").click();
    await scrub(page, 0.1);
    let before = await picture(page);
    const shows = async (what: string) => {
      const now = await picture(page);
      assert.ok(changed(before, now) > 10, what);
      assert.equal(await page.locator(".banner").count(), 0, what);
      before = now;
    };
    await button(page, "Add label").click();
    await type(page, "Text", "ABBA\nABBA");
    await shows("the label");
    await type(page, "Find a key", "font");
    await button(page, "Add font").click();
    const chooser = page.waitForEvent("filechooser");
    await button(page, "Choose a file").click();
    await (await chooser).setFiles(inRoot("tests/fuzz/fonts/seed.ttf"));
    await button(page, "Remove seed.ttf").waitFor();
    await shows("the font");

    await button(page, "Add billboard").click();
    await shows("the billboard");
    await button(page, "Add scatter").click();
    await shows("the scatter");
    assert.equal(await statistic(page, "Billboards"), 100);
    await button(page, "Texture").click();
    await type(page, "Path or name", "host:banner");
    await button(page, "Texture").click();
    await shows("the placeholder");
  }),
);
