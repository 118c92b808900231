/** How files find their places, and leave in archives and links, with no browser. */
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { afterEach, test } from "node:test";
import { bundle, fromFragment, toFragment, zip } from "../src/model/archive";
import { dependenciesOf } from "../src/model/dependencies";
import { projectFromLink } from "../src/model/loading";
import { useNotices } from "../src/model/notices";
import { chooseFile, openFiles } from "../src/model/opening";
import { baseName } from "../src/model/paths";
import { newProject } from "../src/model/project";
import { readSchema } from "../src/model/schema";
import { dependencies, isUnsaved, openProject, set, useEditor } from "../src/model/store";
import { importWithoutWorker } from "./importer";
import { check, image, native } from "./native";
import { assertHolds, effect, encode, NAMESAKES, orders, TORCH, type Tree } from "./projects";

const shape = readSchema(JSON.parse(native("mote", ["schema"])));
useEditor.setState({ shape });
await importWithoutWorker();
const { getState } = useEditor;

/** Gives the index of the option to pick. Without it, any question fails the test. */
let user: ((title: string, options: string[]) => number) | undefined;
const unexpected: string[] = [];
useNotices.subscribe(({ question }, before) => {
  if (!question || question === before.question) return;
  if (!user) unexpected.push(question.title);
  question.answer(user?.(question.title, question.options));
});
afterEach(() => {
  user = undefined;
  assert.deepEqual(unexpected.splice(0), []);
});

const fileAt = (path: string, bytes: Uint8Array) =>
  Object.assign(new File([new Uint8Array(bytes)], baseName(path)), { path });

/** Drops files and folders of the tree. As in a browser, what is above each of them is not told. */
const drop = (tree: Tree, ...picked: string[]) =>
  openFiles(
    picked.flatMap((top) =>
      Object.entries(tree)
        .filter(([path]) => path === top || path.startsWith(`${top}/`))
        .map(([path, bytes]) => fileAt(path.slice(top.length - baseName(top).length), bytes)),
    ),
  );

function startPage(): void {
  openProject(newProject("untitled", '{"mote": 1}'));
  useEditor.setState({ galleryOpen: true });
}

async function openAll(tree: Tree): Promise<void> {
  startPage();
  await openFiles(Object.entries(tree).map(([path, bytes]) => fileAt(`project/${path}`, bytes)));
}

const held = (): Tree => Object.fromEntries(bundle(shape, getState().project).entries);
const noticeText = () => useNotices.getState().notice?.text ?? "";
const projectOf = (main: Uint8Array, files: Tree) =>
  newProject("main", new TextDecoder().decode(main), new Map(Object.entries(files)));

test("single files complete an effect in every order, with no question", async () => {
  for (const order of orders(Object.keys(TORCH).slice(1))) {
    startPage();
    for (const path of ["torch.json", ...order]) await drop(TORCH, path);
    assert.deepEqual(held(), TORCH, order.join());
    assert.deepEqual([...getState().project.files.keys()].sort(), order.toSorted());
    assert.ok(!isUnsaved(getState()));
  }
});

test("files of one name never take each other's place, in any order", async () => {
  for (const order of orders(Object.keys(NAMESAKES).slice(1))) {
    startPage();
    // The user says where a file belongs, and supplies whatever is still listed as missing.
    const supply = async (path: string) => {
      user = (title, options) =>
        options.findIndex((option) => option.endsWith(` ${title.includes("fire") ? path : ""}`));
      await drop(NAMESAKES, path);
    };
    for (const path of ["torch.json", ...order]) await supply(path);
    for (const path of dependencies().missing) await supply(path);
    assert.deepEqual(held(), NAMESAKES, order.join());
  }
});

test("folders complete an effect in every order, together, and from above", async () => {
  for (const tree of [TORCH, NAMESAKES]) {
    const inFolder = Object.fromEntries(Object.entries(tree).map(([path, bytes]) => [`torch/${path}`, bytes]));
    for (const drops of [[["art"], ["parts"]], [["parts"], ["art"]], [["parts", "art"]], [[""]]]) {
      startPage();
      await drop(tree, "torch.json");
      const { id } = getState().project;
      for (const each of drops) await drop(inFolder, ...each.map((name) => `torch/${name}`.replace(/\/$/, "")));
      assert.deepEqual(held(), tree, drops.join());
      assert.equal(getState().project.id, id);
    }
  }
});

test("files that are chosen all at once find their folders", async () => {
  startPage();
  await drop(TORCH, ...Object.keys(TORCH).reverse());
  assert.deepEqual(held(), TORCH);
});

test("an image of the same name in another folder fills nothing", async () => {
  const partial = Object.entries(NAMESAKES).filter(([path]) => path !== "parts/art/fire.tga");
  await openAll(Object.fromEntries(partial));
  assert.deepEqual(dependencies().missing, ["parts/art/fire.tga"]);
  await drop({ "other/fire.tga": image(9, 9, 9) }, "other");
  assert.deepEqual(held(), Object.fromEntries(partial));
});

test("a file that is chosen for one key replaces no other key's", async () => {
  await openAll({ "a.json": effect(["fire.tga", "builtin:glow"]), "fire.tga": image(1, 1, 1) });
  const texture = ["emitters", 1, "look", "texture"];
  await chooseFile(fileAt("fire.tga", image(2, 2, 2)), "image", "builtin:glow", (path) => set(texture, path));
  assert.deepEqual(held(), {
    "a.json": effect(["fire.tga", "fire_2.tga"]),
    "fire.tga": image(1, 1, 1),
    "fire_2.tga": image(2, 2, 2),
  });
});

test("what the editor cannot use is refused by name, and changes nothing", async () => {
  await openAll(TORCH);
  const { project } = getState();
  const useless = {
    "atlas.json": encode('{"frames": {}}'),
    "a.gif": encode("GIF"),
  };
  for (const name of Object.keys(useless)) {
    await drop(useless, name);
    assert.match(noticeText(), new RegExp(`^Not opened: ${name}`));
    assert.equal(getState().project, project);
  }
});

test("an effect with bad syntax opens, to be mended", async () => {
  await openAll({
    "bad.json": encode('{"emitters": [{"look": {"texture": "a.tga"}},'),
    "atlas.json": encode("{}"),
  });
  assert.ok(getState().broken);
  assert.deepEqual(dependencies().missing, ["a.tga"]);
});

test("an archive loads elsewhere, whatever its paths are", () => {
  const paths = [
    "art\\a.tga",
    "../../shared/b.tga",
    "../effects/c.tga",
    "c.tga",
    "/home/me/c.tga",
    "C:\\fx\\c.tga",
  ];
  const stored = [
    "art/a.tga",
    "../../shared/b.tga",
    "../effects/c.tga",
    "c.tga",
    "/home/me/c.tga",
    "C:/fx/c.tga",
  ];
  const images = stored.map((_, at) => image(at, 0, 0));
  const project = projectOf(effect([...paths, "gone/../c.tga"], ["/lib/main.json"]), {
    ...Object.fromEntries(stored.map((path, at) => [path, image(at, 0, 0)])),
    "/lib/main.json": effect(["art/a.tga"]),
    "/lib/art/a.tga": image(99, 0, 0),
  });
  const packed = bundle(shape, project);
  check(Object.fromEntries(packed.entries));
  const linked = projectFromLink(shape, toFragment(packed).fragment);
  const inOrder = [...dependenciesOf(shape, linked).needed].filter(([, kind]) => kind === "image");
  assert.deepEqual(
    inOrder.map(([path]) => linked.files.get(path)),
    [...images, image(99, 0, 0)],
  );
});

test("an archive has every file at its path while a value or the syntax is wrong", async () => {
  for (const [good, bad] of [
    ['"rate":5', '"rate":-5'],
    ['"rate":5', '"rate":5,'],
    ['"texture"', '"textur"'],
  ] as const) {
    const text = new TextDecoder().decode(TORCH["torch.json"]);
    const tree = { ...TORCH, "torch.json": encode(text.replace(good, bad)) };
    await openAll(tree);
    assert.deepEqual(held(), tree, bad);
  }
  await openAll(TORCH);
  assertHolds(zip(Object.entries(held())), TORCH);
});

test("a link holds all the files that fit, and no file stands in for one that does not", () => {
  const { "torch.json": main = encode(""), ...files } = NAMESAKES;
  const large = { ...files, "parts/art/fire.tga": new Uint8Array(randomBytes(35_000)) };
  const { fragment, leftOut } = toFragment(bundle(shape, projectOf(main, large)));
  assert.deepEqual(leftOut, ["parts/art/fire.tga"]);
  assert.deepEqual(dependenciesOf(shape, projectFromLink(shape, fragment)).missing, leftOut);

  const names = Array.from({ length: 30 }, (_, at) => `${at}.png`);
  const many = Object.fromEntries(names.map((name) => [name, randomBytes(1000)]));
  const full = toFragment(bundle(shape, projectOf(effect(names), many)));
  assert.ok(full.fragment.length > 30_500 && full.fragment.length <= 32_000 + "#effect=".length);
  assert.equal(fromFragment(full.fragment).size + full.leftOut.length, 31);
});
