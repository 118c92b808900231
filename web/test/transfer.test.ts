/** Files, drafts and links, in the browser. */
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launch } from "./browser";
import { folderWith, image, inRoot } from "./native";
import {
  button,
  choose,
  draftKept,
  drop,
  field,
  notice,
  opened,
  openEffect,
  pause,
  picture,
  reload,
  saved,
  type,
  valueIn,
} from "./page";
import { assertHolds, effect, encode, NAMESAKES, orders, TORCH, type Tree } from "./projects";

const site = await launch({ scale: 0.25 });
after(site.close);
/** For a test that needs a page and storage of its own. */
const inEditor = (act: (page: Page) => Promise<void>) => () => site.visit("editor/", act, { blankView: true });

const shared = await site.open("editor/", { blankView: true });
/** The rest share a page. It waits at its gallery, behind which nothing plays. */
const inGallery = (act: (page: Page) => Promise<void>) => async () => {
  await shared.locator(".starts").waitFor();
  await act(shared).finally(async () => {
    if ((await shared.locator(".starts").count()) === 0) await button(shared, "New").click();
  });
};

const missing = (page: Page) => page.locator(".missing li > span").allTextContents();
const unsavedNames = (page: Page) => page.locator(".drafts .name");

async function assertSaves(page: Page, expected: Tree, message?: string): Promise<void> {
  await page.locator(".banner").waitFor({ state: "detached" });
  assertHolds(await saved(page, "Save with textures"), expected, message);
}

async function openTree(page: Page, tree: Tree): Promise<void> {
  await drop(page, ".canvas-host", [folderWith(tree)]);
  await opened(page, "torch");
  await pause(page);
}

test(
  "an effect and its folders are dropped in every order",
  inGallery(async (page) => {
    const folder = folderWith(TORCH);
    for (const order of orders(["torch.json", "art", "parts"])) {
      for (const name of order) {
        await drop(page, ".canvas-host", [join(folder, name)]);
        const childIsOpen = name === "torch.json" && order.indexOf("parts") < order.indexOf(name);
        if (childIsOpen) await button(page, "Yes, use it").click();
        if (name === "art") await notice(page, "art/fire.tga");
        else if (name === "torch.json") await opened(page, "torch");
        else await page.getByTitle(/(^|\/)art\/ember\.tga$/).waitFor();
      }
      await assertSaves(page, TORCH, order.join());
      await button(page, "New").click();
      await button(page, "New effect").click();
      await button(page, "New").click();
      await page.locator(".starts").waitFor();
    }
  }),
);

test(
  "every missing file is listed, and each fills its own path",
  inGallery(async (page) => {
    const folder = folderWith({ ...NAMESAKES, "elsewhere/embers.json": effect([]) });
    await choose(page, "Open files", join(folder, "torch.json"));
    await opened(page, "torch");
    await pause(page);
    assert.deepEqual(await missing(page), ["art/fire.tga", "art/soot.tga", "parts/embers.json"]);
    for (const path of ["art/soot.tga", "art/fire.tga", "parts/embers.json"]) {
      // A JSON file that lands on a texture's control is not taken for an image.
      await drop(page, path.endsWith(".json") ? ".texture" : ".canvas-host", [join(folder, path)]);
      await page.getByTitle(path, { exact: true }).waitFor();
    }
    assert.deepEqual(await missing(page), ["parts/art/fire.tga"]);
    await drop(page, ".canvas-host", [join(folder, "parts/art/fire.tga")]);
    await button(page, "Use as parts/art/fire.tga").click();
    await assertSaves(page, NAMESAKES);

    await button(page, "Remove art/soot.tga").click();
    await choose(page, "Choose art/soot.tga", join(folder, "art/soot.tga"));
    await assertSaves(page, NAMESAKES);

    await choose(page, "Open", join(folder, "elsewhere/embers.json"));
    await button(page, "Open it").click();
    await opened(page, "embers");
  }),
);

test(
  "a folder with several effects gives a choice among them",
  inGallery(async (page) => {
    const folder = folderWith({
      ...TORCH,
      "atlas.json": '{"frames": {}}',
      "more/rain.json": effect([]),
      "a.plist": "",
    });
    await drop(page, ".starts", [join(folder, "a.plist")]);
    await notice(page, "a.plist: the file is empty");
    const [note, close] = [
      await page.locator(".notice").boundingBox(),
      await button(page, "Close").boundingBox(),
    ];
    assert.ok(note && close && note.y > close.y + close.height);

    const chooser = page.waitForEvent("filechooser");
    await page.locator(".starts").getByRole("button", { name: "Open a folder" }).click();
    await (await chooser).setFiles(folder);
    const options = page.locator(".question").getByRole("button", { name: /\.json$/ });
    await options.first().waitFor();
    const names = (await options.allTextContents()).map((path) => path.replace(/^[^/]*\//, ""));
    assert.deepEqual(names, ["more/rain.json", "torch.json"]);
    await options.last().click();
    await opened(page, "torch");
    await assertSaves(page, TORCH);
  }),
);

test(
  "a replaced texture is unsaved until it is saved, and a discarded draft is gone",
  inEditor(async (page) => {
    await openTree(page, TORCH);
    const marker = page.locator(".file-name small");
    assert.equal(await marker.innerText(), "");
    await drop(page, ".canvas-host", [join(folderWith({ "soot.tga": image(7, 7, 7) }), "soot.tga")]);
    await notice(page, "Replaced art/soot.tga");
    await saved(page);
    await notice(page, /alone.*art\/soot\.tga/);
    await reload(page);
    assert.equal(await marker.innerText(), "Unsaved");
    await assertSaves(page, { ...TORCH, "art/soot.tga": image(7, 7, 7) });
    assert.equal(await marker.innerText(), "");

    await drop(page, ".canvas-host", [join(folderWith({ "soot.tga": image(8, 8, 8) }), "soot.tga")]);
    await notice(page, "Replaced art/soot.tga");
    await button(page, "New").click();
    page.once("dialog", (dialog) => void dialog.accept());
    await button(page, "Discard torch").click();
    await button(page, "Close").click();
    await opened(page, "untitled");
    await type(page, "Rate", "9");
    await reload(page);
    assert.equal(await valueIn(page, "emitters", 0, "rate"), 9);
    await button(page, "New").click();
    await button(page, "Discard untitled").waitFor();
    assert.equal(await unsavedNames(page).count(), 1);
  }),
);

test(
  "two tabs on one draft both keep their work, with its files",
  inEditor(async (first) => {
    await openTree(first, TORCH);
    await type(first, "Rate", "10");
    await draftKept(first);
    // A page that another opens starts with a copy of its session storage, as a duplicated tab does.
    const [second] = await Promise.all([
      first.waitForEvent("popup"),
      first.evaluate("void open(location.href)"),
    ]);
    await opened(second, "torch");
    await pause(second);
    const withRate = (rate: number) => {
      const text = new TextDecoder().decode(TORCH["torch.json"]);
      return { ...TORCH, "torch.json": encode(text.replace('"rate":5', `"rate":${rate}`)) };
    };
    const edit = async (page: Page, rate: number) => {
      await type(page, "Rate", String(rate));
      await draftKept(page);
    };
    const openLatest = async (page: Page, drafts: number) => {
      await button(page, "New").click();
      await unsavedNames(page).first().waitFor();
      assert.equal(await unsavedNames(page).count(), drafts);
      await unsavedNames(page).first().click();
      await opened(page, "torch");
      await pause(page);
    };
    await edit(second, 22);
    // The first tab moves to a draft of its own, although nothing more was typed there.
    const draftId = 'sessionStorage.getItem("mote-draft")';
    await first.waitForFunction(`${draftId} !== ${JSON.stringify(await second.evaluate(draftId))}`);
    await reload(first);
    await pause(first);
    assert.equal(await field(first, "Rate").inputValue(), "10");
    await edit(first, 11);

    // Now both pick the same draft from the list.
    await openLatest(second, 2);
    assert.equal(await field(second, "Rate").inputValue(), "11");
    await edit(first, 33);
    await edit(second, 44);

    // One discards what the other has open.
    await button(first, "New").click();
    await unsavedNames(first).nth(2).waitFor();
    first.once("dialog", (dialog) => void dialog.accept());
    await button(first, "Discard torch").first().click();
    await unsavedNames(first).nth(2).waitFor({ state: "detached" });
    await edit(second, 55);
    for (const [page, rate] of [
      [first, 33],
      [second, 55],
    ] as const) {
      await reload(page);
      await pause(page);
      await assertSaves(page, withRate(rate));
    }
  }),
);

test(
  "a link without room for an image plays with a placeholder, and is shown if it cannot be copied",
  inEditor(async (page) => {
    const [side, header] = [110, image(0, 0, 0).slice(0, 18)];
    header.set([side, 0, side, 0], 12);
    const noise = Buffer.concat([header, randomBytes(3 * side * side)]);
    await openEffect(page, {
      billboards: ["green.tga", "noise.tga"].map((texture, at) => ({
        position: [0, 0, -at],
        size: 10,
        look: { texture },
      })),
      preview: { eye: [0, 0, 2], target: [0, 0, 0] },
    });
    await drop(page, ".canvas-host", [folderWith({ "green.tga": image(0, 255, 0), "noise.tga": noise })]);
    await notice(page, "noise.tga");
    await page.evaluate("delete Navigator.prototype.clipboard");
    await button(page, "Copy link").click();
    await page.getByText("no room for noise.tga").waitFor();
    await site.visit(await field(page, "Link").inputValue(), async (other) => {
      await other.locator(".missing").waitFor();
      assert.deepEqual(await missing(other), ["noise.tga"]);
      await pause(other);
      assert.deepEqual((await picture(other))[1056], [0, 255, 0]);
    });
  }),
);

/** What a release's editor stored and copied. Never edit these files. */
const storedBy = (release: string): unknown =>
  JSON.parse(readFileSync(inRoot(`web/test/stored/${release}.json`), "utf8"));

/** The entries of the two databases. `{"$map": entries}` is a Map, and `{"$bytes": base64}` a Uint8Array. */
type Databases = Record<"drafts" | "files", [string, unknown][]>;

/** Puts a draft in the browser's storage, and opens it from the gallery. */
async function openStored(page: Page, databases: Databases): Promise<void> {
  await button(page, "New effect").waitFor();
  await page.evaluate(`(async (text) => {
    const databases = JSON.parse(text, (_, value) =>
      value?.$map ? new Map(value.$map)
      : value?.$bytes ? Uint8Array.from(atob(value.$bytes), (byte) => byte.charCodeAt(0))
      : value);
    for (const store of ["drafts", "files"]) await new Promise((done) => {
      const opening = indexedDB.open("mote-" + store);
      opening.onsuccess = () => {
        const transaction = opening.result.transaction(store, "readwrite");
        for (const [key, value] of databases[store]) transaction.objectStore(store).put(value, key);
        transaction.oncomplete = done;
      };
    });
  })(${JSON.stringify(JSON.stringify(databases))})`);
  await button(page, "Close").click();
  await button(page, "New").click();
  await unsavedNames(page).click();
}

test(
  "a draft and a link from release 0.1 open whole",
  inEditor(async (page) => {
    const { draft, files, link } = storedBy("0.1") as {
      draft: { id: string; text: string };
      files: [string, number[]][];
      link: string;
    };
    const whole = { ...TORCH, "torch.json": encode(`\uFEFF${draft.text.replaceAll("\n", "\r\n")}`) };
    const $map = files.map(([path, bytes]) => [path, { $bytes: Buffer.from(bytes).toString("base64") }]);
    await openStored(page, { drafts: [[draft.id, draft]], files: [[draft.id, { $map }]] });
    await opened(page, "torch");
    assert.equal(await page.locator(".file-name small").innerText(), "Unsaved");
    await assertSaves(page, whole);
    await reload(page);
    await assertSaves(page, whole);

    await openEffect(page, {});
    await page.evaluate(`location.hash = ${JSON.stringify(link)}`);
    await opened(page, "torch");
    await assertSaves(page, whole);
  }),
);

test(
  "a draft of an import and a link from release 0.2 open whole",
  inEditor(async (page) => {
    const stored = storedBy("0.2") as Databases & { drafts: [[string, { text: string }]]; link: string };
    const whole = { "sparks.json": encode(stored.drafts[0][1].text) };
    await openStored(page, stored);
    await opened(page, "sparks");
    await assertSaves(page, whole);

    // The draft holds the source too, so the texture that it lacked can still be supplied.
    await button(page, "Import report").click();
    await choose(page, "Choose dot.png", inRoot("tests/import/starling/dot.png"));
    await notice(page, "Your edits are kept");
    assert.equal(await valueIn(page, "emitters", 0, "rate"), 55);
    assert.equal(await valueIn(page, "emitters", 0, "look", "texture"), "sparks_texture.png");

    await openEffect(page, {});
    await page.evaluate(`location.hash = ${JSON.stringify(stored.link)}`);
    await opened(page, "sparks");
    await assertSaves(page, whole);
  }),
);
