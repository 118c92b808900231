/** Other tools' effects and models, with no browser. The native command gives the expected conversions. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import { inflateSync } from "node:zlib";
import { wantedBy } from "../src/import/effects";
import { useImporting } from "../src/import/state";
import { bundle, toFragment, zip } from "../src/model/archive";
import { asList, asObject, valueAt, type Json, type Path } from "../src/model/json";
import { projectFromLink } from "../src/model/loading";
import { useNotices } from "../src/model/notices";
import { openFiles, rescaleImport, supplyImport } from "../src/model/opening";
import { baseName } from "../src/model/paths";
import { newProject } from "../src/model/project";
import { readSchema } from "../src/model/schema";
import {
  changeValue,
  dependencies,
  isUnsaved,
  openProject,
  redo,
  set,
  undo,
  useEditor,
} from "../src/model/store";
import { importWithoutWorker } from "./importer";
import { glb, gltf, TRIANGLE_BIN } from "./models";
import { check, folderWith, image, inRoot, native } from "./native";
import { effect, encode, orders, type Tree } from "./projects";

const shape = readSchema(JSON.parse(native("mote", ["schema"])));
useEditor.setState({ shape });
await importWithoutWorker();
const { getState } = useEditor;

/** The option that the user picks for each coming question. Any other question fails the test. */
const answers: RegExp[] = [];
const unexpected: string[] = [];
useNotices.subscribe(({ question }, before) => {
  if (!question || question === before.question) return;
  const wanted = answers.shift();
  if (!wanted) unexpected.push(question.title);
  question.answer(wanted && question.options.findIndex((option) => wanted.test(option)));
});
afterEach(() => assert.deepEqual([...unexpected.splice(0), ...answers.splice(0)], []));

const stored = (path: string) => new Uint8Array(readFileSync(inRoot(`tests/import/${path}`)));
const fileAt = (path: string, bytes: Uint8Array) =>
  Object.assign(new File([new Uint8Array(bytes)], baseName(path)), { path });
const drop = (tree: Tree) => openFiles(Object.entries(tree).map(([path, bytes]) => fileAt(path, bytes)));
const at = (...path: Path) => valueAt(getState().value, path);
const fileNamed = (name: Json | undefined) => getState().project.files.get(name as string);
const held = (): Tree => Object.fromEntries(bundle(shape, getState().project).entries);
const noticeText = () => useNotices.getState().notice?.text ?? "";
const textOf = (bytes?: Uint8Array) => new TextDecoder().decode(bytes);

function start(galleryOpen = true): void {
  openProject(newProject("untitled", textOf(effect(["builtin:glow"]))));
  useEditor.setState({ galleryOpen });
  useImporting.setState({ kept: new Map(), waiting: undefined });
}

/** What `mote import` writes, without the checksum that guards it against the next import. */
function imported(tree: Tree, source: string, name: string, ...options: string[]): Tree {
  const output = folderWith({});
  const path = join(output, `${name}.json`);
  native("mote", ["import", source, "-o", path, ...options], folderWith(tree));
  writeFileSync(path, readFileSync(path, "utf8").replace(/ Checksum \w{8}\./, ""));
  return Object.fromEntries(
    readdirSync(output).map((each) => [each, new Uint8Array(readFileSync(join(output, each)))]),
  );
}

/** Compares the effects, with each file's bytes in place of its name, which depends on when the file came. The C
 * libraries' sines may differ in their last digit, so the preview's camera is left out. */
function assertConverted(expected: Tree, message?: string): void {
  const comparable = (tree: Tree) =>
    Object.entries(tree)
      .filter(([name]) => name.endsWith(".json"))
      .map(([name, bytes]): unknown[] => [
        name,
        JSON.parse(textOf(bytes), (key, value: Json) =>
          key === "preview" ? undefined : typeof value === "string" ? (tree[value] ?? value) : value,
        ),
      ]);
  assert.deepEqual(comparable(held()), comparable(expected), message);
}

const [DOT, RED] = [stored("gdx/dot.png"), stored("gdx/red.png")];
const system = (name: string, material: string) =>
  `particle_system ${name}\n{\nmaterial ${material}\nemitter Point\n{\nvelocity 3\n}\n}\n`;
const OGRE: Tree = {
  "fx.particle": encode(system("Game/Smoke", "Soot") + system("Game/Fire", "Flame")),
  "all.material": encode(
    "material Flame\n{\ntechnique\n{\npass\n{\nlighting off\nscene_blend add\ntexture_unit\n{\ntexture Flame.PNG\n}\n}\n}\n}\n",
  ),
  "flame.png": DOT,
};

test("each 2D format opens as the command converts it, at 100 pixels to a metre", async () => {
  for (const path of ["cocos/sparks.plist", "starling/sparks.pex", "gdx/new.p"]) {
    const [name = ""] = baseName(path).split(".");
    const tree = { [path]: stored(path), "images/dot.png": DOT, "images/red.png": RED };
    const expected = imported(tree, path, name, "--scale", "0.01");
    for (const dropped of [tree, { "all.zip": zip(Object.entries(tree)) }]) {
      start();
      await drop(dropped);
      assertConverted(expected, path);
      assert.deepEqual(wantedBy(getState().project.origin), []);
      assert.ok(isUnsaved(getState()));
    }
    const linked = projectFromLink(shape, toFragment(bundle(shape, getState().project)).fragment);
    assert.deepEqual(Object.fromEntries(bundle(shape, linked).entries), held());
  }
});

test("TIFF images are read, and a libGDX file is known by its contents", async () => {
  const tree = {
    "old.party": encode(textOf(stored("gdx/new.p")).replace("dot.png", "dot.tif")),
    "dot.tif": stored("images/straight-deflated.tif"),
    "red.png": RED,
  };
  start();
  await drop(tree);
  assert.deepEqual(wantedBy(getState().project.origin), []);
  assertConverted(imported(tree, "old.party", "old", "--scale", "0.01"));
});

test("an Ogre script asks which system, and takes its material and texture in any order", async () => {
  const expected = imported(OGRE, "fx.particle", "Fire", "--name", "Game/Fire", "--scale", "0.01");
  for (const galleryOpen of [true, false])
    for (const order of orders(Object.entries(OGRE))) {
      start(galleryOpen);
      answers.push(/^Game\/Fire$/);
      for (const [path, bytes] of order) await drop({ [path]: bytes });
      assertConverted(expected, order.map(([path]) => path).join());
      assert.deepEqual(wantedBy(getState().project.origin), []);
    }
});

test("an Ogre effect that is a few units across is taken to be in metres", async () => {
  const small = system("Puff", "Soot").replace("material", "particle_width 2\nparticle_height 2\nmaterial");
  start();
  await drop({ "puff.particle": encode(small) });
  assert.equal(at("emitters", 0, "size"), 2);
});

test("an Effekseer effect takes its texture and its model in any order", async () => {
  const paths = ["comet.efkefc", "Texture/spot.png", "Model/wedge.efkmodel"];
  const tree = Object.fromEntries(paths.map((path) => [path, stored(`effekseer/${path}`)]));
  const expected = imported(tree, "comet.efkefc", "comet");
  assert.ok(Object.keys(expected).some((name) => name.endsWith(".obj")));
  for (const order of orders(Object.entries(tree))) {
    start();
    for (const [path, bytes] of order) await drop({ [baseName(path)]: bytes });
    assertConverted(expected, order.map(([path]) => path).join());
  }
});

test("a folder of Effekseer's models is for the effect, though it holds their glTF sources too", async () => {
  const models = {
    "Model/wedge.efkmodel": stored("effekseer/Model/wedge.efkmodel"),
    "Model/wedge.glb": glb(DOT),
  };
  for (const order of orders<Tree>([{ "comet.efkefc": stored("effekseer/comet.efkefc") }, models])) {
    start();
    for (const tree of order) await drop(tree);
    assert.deepEqual(wantedBy(getState().project.origin), ["spot.png"]);
  }
});

test("a texture that comes later keeps the edits, reaches copies, and can be undone", async () => {
  start();
  await drop({ "sparks.pex": stored("starling/sparks.pex") });
  assert.deepEqual(wantedBy(getState().project.origin), ["dot.png"]);
  set(["emitters", 0, "rate"], 77);
  const emitter = asObject(at("emitters", 0));
  const own = { name: "own", rate: 1, look: { texture: "builtin:glow" } };
  changeValue({ ...getState().value, emitters: [own, { ...emitter, name: "a" }, { ...emitter, name: "b" }] });
  const before = getState().project;

  await supplyImport("dot.png", fileAt("any name.png", DOT));
  assert.deepEqual(
    asList(at("emitters")).map((each) => [valueAt(each, ["rate"]), valueAt(each, ["look", "texture"])]),
    [[1, "builtin:glow"], ...Array.from({ length: 2 }, () => [77, "sparks_texture.png"])],
  );
  assert.ok(!getState().project.origin?.warnings.join().includes("dot.png"));
  check(held());
  undo();
  assert.equal(getState().project, before);
  redo();

  const old = fileNamed("sparks_texture.png");
  await drop({ "dot.png": RED });
  assert.notDeepEqual(fileNamed("sparks_texture.png"), old);
  assert.deepEqual([...getState().project.files.keys()], ["sparks_texture.png"]);
});

test("a texture that comes later takes no other texture's name", async () => {
  const emitter = (file: string) =>
    textOf(stored("gdx/old.p"))
      .split(/\n\n/)[0]
      ?.replace(/(Image Path -\s+).*/, `$1${file}`);
  const tree = {
    "two.p": encode(`${emitter("dot.png") ?? ""}\n\n${emitter("red.png") ?? ""}\n`),
    "red.png": RED,
  };
  const textures = () => asList(at("emitters")).flatMap((each) => valueAt(each, ["look", "texture"]) ?? []);
  start();
  await drop(tree);
  const [, red] = new Set(textures());
  const bytes = fileNamed(red);
  assert.ok(bytes);
  await drop({ "fx/two.p": tree["two.p"], "fx/red.png": RED, "fx/dot.png": DOT });
  const [dot, second] = new Set(textures());
  assert.equal(second, red);
  assert.equal(fileNamed(red), bytes);
  assert.notDeepEqual(fileNamed(dot) ?? bytes, bytes);
});

test("another scale changes the lengths that were not edited", async () => {
  const tree = { "sparks.plist": stored("cocos/sparks.plist") };
  start();
  await drop(tree);
  set(["emitters", 0, "size"], 9);
  await rescaleImport(0.02);
  const expected = JSON.parse(
    textOf(imported(tree, "sparks.plist", "sparks", "--scale", "0.02")["sparks.json"]),
  ) as Json;
  assert.deepEqual(at("emitters", 0), { ...asObject(valueAt(expected, ["emitters", 0])), size: 9 });
});

test("a bad file is named with its cause, and changes nothing", async () => {
  const cases: [Tree, RegExp][] = [
    [{ "cut.plist": stored("cocos/sparks.plist").slice(0, 300) }, /^cut\.plist:\d+: not valid XML/],
    [{ "bad.glb": encode("glTF?") }, /^bad\.glb: not a glTF 2\.0 model/],
    [{ "chip.gltf": gltf(), "chip.bin": TRIANGLE_BIN.slice(0, 40) }, /chip\.bin is cut short/],
    [{ "chip.glb": glb(DOT, { nodes: [{}] }) }, /^chip\.glb: it has no triangles/],
    [{ "chip.glb": glb(DOT, { extensionsRequired: ["EXT_unheard_of"] }) }, /EXT_unheard_of/],
    [{ "chip.glb": glb(DOT, { nodes: [{ mesh: 0, translation: [1, null, 0] }] }) }, /"translation" holds/],
    [
      { "chip.glb": glb(DOT, { nodes: [{ mesh: 0, rotation: [0, 90, 0] }] }) },
      /"rotation" must be a list of 4/,
    ],
    [{ "notes.txt": encode("Hello") }, /^Not opened: notes\.txt.*Cocos2d.*Ogre/],
  ];
  start();
  const { project } = getState();
  for (const [tree, message] of cases) {
    await drop(tree);
    assert.match(noticeText(), message);
    assert.equal(getState().project, project);
  }
});

/** Each face's corners, as the numbers of their position, colour, texture coordinates and normal. */
function facesOf(obj: Uint8Array | undefined): number[][][] {
  const rows = (keyword: string) =>
    textOf(obj)
      .split("\n")
      .filter((line) => line.startsWith(`${keyword} `))
      .map((line) => line.split(" ").slice(1));
  const tables = ["v", "vt", "vn"].map(rows);
  const numbers = (corner: string) =>
    corner.split("/").flatMap((index, table) => tables[table]?.[Number(index) - 1] ?? []);
  return rows("f").map((face) =>
    face.map((corner) => numbers(corner).map((each) => Math.round(1000 * Number(each)) / 1000 + 0)),
  );
}

test("a glTF model has its nodes' transforms and its texture, whichever file comes first", async () => {
  // The child is mirrored and stretched, and its parent turns it a quarter about Y and lifts it.
  const nodes = [
    { children: [1], translation: [0, 5, 0], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] },
    { mesh: 0, scale: [-2, 3, 1] },
  ];
  const tree = { "chip.gltf": gltf({ nodes }), "chip.bin": TRIANGLE_BIN, "bark map.png": DOT };
  for (const order of orders(Object.entries(tree))) {
    start();
    for (const [path, bytes] of order) await drop({ [path]: bytes });
    assert.deepEqual(fileNamed(at("emitters", 0, "look", "texture")), DOT, order.map(([path]) => path).join());
    assert.deepEqual(facesOf(fileNamed(at("emitters", 0, "look", "mesh", "model"))), [
      [
        [0, 8, 0, 0, 0.75, 1, 0, 0],
        [0, 5, 2, 1, 1, 1, 0, 0],
        [0, 5, 0, 0, 1, 1, 0, 0],
      ],
    ]);
  }
  check(held());
});

test("a model of two materials joins an emitter as one step of undo", async () => {
  start(false);
  const before = getState().project;
  answers.push(/mesh of e0/);
  await drop({ "chip.glb": glb(DOT, { scenes: [{ nodes: [0, 1] }], nodes: [{ mesh: 0 }, { mesh: 1 }] }) });
  assert.equal(at("emitters", 0, "rate"), 5);
  assert.deepEqual(at("emitters", 0, "sub_emitters"), [{ on: "birth", emitter: at("emitters", 1, "name") }]);
  // Half of full light is 0.735 in sRGB.
  const [[corner] = []] = facesOf(fileNamed(at("emitters", 1, "look", "mesh", "model")));
  assert.deepEqual(corner?.slice(3, 6), [0.735, 0, 1]);
  assert.match(getState().project.modelWarnings?.join() ?? "", /^chip\.glb: its emission is left out/);
  check(held());
  undo();
  assert.equal(getState().project, before);
});

test("a texture's alpha is moved so that a cutout cuts where the material does", async () => {
  const faint = Uint8Array.of(...image(0, 0, 0).slice(0, 16), 32, 8, 30, 20, 10, 102);
  // An alpha of 0.4 is a quarter of the way from 0.2 to 1, and so it goes a quarter of the way from 0.5 to 1.
  for (const [mode, alpha] of [
    [{}, 255],
    [{ alphaMode: "MASK", alphaCutoff: 0.2 }, 159],
  ] as const) {
    const materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, ...mode }, {}];
    start();
    await drop({ "chip.glb": glb(faint, { materials }) });
    const png = Buffer.from(held()["chip_texture.png"] ?? []);
    // A lone pixel follows the byte that names its row's filter.
    assert.deepEqual([...inflateSync(png.subarray(png.indexOf("IDAT") + 4))].slice(1), [10, 20, 30, alpha]);
  }
});

test("an OBJ file opens as a new effect, with its material's texture", async () => {
  const obj = encode("mtllib rock.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n");
  start();
  answers.push(/new effect/);
  await drop({ "rock.obj": obj });
  await drop({ "rock.mtl": encode("newmtl a\nmap_Kd -s 1 1 1 grey stone.tga\n") });
  assert.deepEqual(dependencies().missing, ["grey stone.tga"]);
  await drop({ "grey stone.tga": image(9, 9, 9) });
  assert.deepEqual(Object.keys(held()).sort(), ["grey stone.tga", "rock.json", "rock.obj"]);
  check(held());
});
