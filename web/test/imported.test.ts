/** Other tools' effects and models, in the browser. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { valueAt, type Json } from "../src/model/json";
import { launch } from "./browser";
import { glb } from "./models";
import { check, folderWith, inRoot } from "./native";
import { button, choose, drop, field, notice, opened, pause, reload, saved, type } from "./page";

const site = await launch({ scale: 0.25 });
after(site.close);

const stored = (path: string) => inRoot(`tests/import/${path}`);
const report = (page: Page) => page.getByRole("region", { name: "Import", exact: true });

/** Saves with textures, and has the native command check the unpacked files. Returns them, and the effect. */
async function savedAndChecked(page: Page, name: string) {
  const files = unzipSync(new Uint8Array(await saved(page, "Save with textures")));
  check(files);
  return { files, effect: JSON.parse(new TextDecoder().decode(files[`${name}.json`])) as Json };
}

test("other tools' effects and a model open, change, and save with their textures", () =>
  site.visit("editor/", async (page) => {
    const fetched: string[] = [];
    page.context().on("request", (request) => fetched.push(request.url()));
    await page.locator(".starts").getByText("Cocos2d").waitFor();
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.ok(![...loaded, ...fetched].some((url) => /importer|convert|gltf/.test(url)));

    // The name of its image is markup, which must stay text.
    const plist = readFileSync(stored("cocos/sparks.plist"), "utf8")
      .replace("sparks.png", "&lt;i&gt;dot.png")
      .replace(/<key>textureImageData.*<\/string>/s, "");
    await drop(page, ".canvas-host", [join(folderWith({ "sparks.plist": plist }), "sparks.plist")]);
    await opened(page, "sparks");
    await pause(page);
    await report(page).getByText("<i>dot.png: no such file nearby").waitFor();
    assert.ok(fetched.some((url) => /importer.*\.wasm/.test(url)));
    await type(page, "Rate", "55\t");

    await reload(page);
    await pause(page);
    await button(page, "Import report").click();
    await choose(page, "Choose <i>dot.png", stored("cocos/dot.png"));
    await notice(page, "Your edits are kept");
    assert.equal(await field(page, "Rate").inputValue(), "55");
    const sparks = await savedAndChecked(page, "sparks");
    assert.equal(valueAt(sparks.effect, ["emitters", 0, "rate"]), 55);
    assert.deepEqual(Object.keys(sparks.files), ["sparks.json", "sparks_texture.png"]);

    const model = glb(readFileSync(stored("gdx/red.png")));
    await drop(page, ".canvas-host", [join(folderWith({ "chip.glb": model }), "chip.glb")]);
    await page.getByRole("button", { name: "Use it as the mesh of" }).click();
    await notice(page, "now draws chip.glb");
    const chips = await savedAndChecked(page, "sparks");
    assert.deepEqual(Object.keys(chips.files).sort(), ["chip_mesh.obj", "chip_texture.png", "sparks.json"]);
    assert.ok(!fetched.some((url) => /draco/.test(url)));

    await drop(page, ".canvas-host", [stored("effekseer")]);
    await page.locator(".question").getByRole("button", { name: "comet.efkefc" }).click();
    await opened(page, "comet");
    await pause(page);
    await type(page, "Lifetime", "3\t");
    const comet = await savedAndChecked(page, "comet");
    assert.equal(valueAt(comet.effect, ["emitters", 0, "lifetime"]), 3);
    assert.ok("comet_mesh.obj" in comet.files && "comet_texture.png" in comet.files);
  }));
