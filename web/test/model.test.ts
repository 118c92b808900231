/** The editor's edits and files, with no browser. The native `mote check` judges what they make. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { deleteItem, insertItem, newObject, renameItem, starter } from "../src/model/edits";
import { asObject, pathText, valueAt, type Json, type JsonObject, type Path } from "../src/model/json";
import { locateProblem } from "../src/model/problem";
import {
  effectBytes,
  findFile,
  fromFragment,
  newProject,
  projectFrom,
  toFragment,
  zip,
} from "../src/model/project";
import { rewrite } from "../src/model/rewrite";
import { applies, fieldOf, listsOf, readSchema, type Field, type Shape } from "../src/model/schema";
import { SHEETS } from "../src/model/starters";
import { change, openProject, redo, set, undo, useEditor } from "../src/model/store";
import { check, GALLERY, image, inRoot, native } from "./native";

const shape = readSchema(JSON.parse(native("mote", ["schema"])));
useEditor.setState({ shape });
const { getState } = useEditor;
const open = (text: string) => openProject(newProject("test", text));
const encode = (text: string) => new TextEncoder().encode(text);
const galleryText = (name: string) => readFileSync(inRoot(`effects/gallery/${name}`), "utf8");

const allFields = (of: Shape): Field[] =>
  of.fields.flatMap((field) => [field, ...("shape" in field ? allFields(field.shape) : [])]);

test("every key has help and a control of its own, but for the long lists of numbers", () => {
  const plain = allFields(shape).filter((field) => field.kind === "json");
  assert.deepEqual(new Set(plain.map((field) => field.key)), new Set(["vertices", "triangles", "heights"]));
  for (const field of allFields(shape)) assert.ok(field.help, field.key);
  for (const field of allFields(shape).filter(({ kind }) => kind === "text"))
    assert.ok(["$schema", "description", "name", "text"].includes(field.key), field.key);
});

/** Adds each key alone, as its button does, and picks each choice. Collects the texts by what was done. */
function addEachKey(of: Shape, path: Path, made: Map<string, string>, note = ""): void {
  const start = getState().project.text;
  const object = asObject(valueAt(getState().value, path));
  for (const field of of.fields.filter((each) => applies(of, each, object) && (!note || each.only))) {
    const at = [...path, field.key];
    const file = field.key === "file" ? "child.json" : "font.ttf";
    open(start);
    if (!(field.key in object)) set(at, field.kind === "file" ? file : starter(field));
    if (field.kind === "list" && fieldOf(field.shape, "file")) set([...at, 0, "file"], "child.json");
    made.set(pathText(at) + note, getState().project.text);
    if ("shape" in field) addEachKey(field.shape, field.kind === "list" ? [...at, 0] : at, made);
    for (const name of field.kind === "choice" ? field.names : []) {
      open(start);
      set(at, name);
      made.set(`${pathText(at)} = ${name}`, getState().project.text);
      if (of.fields.some((each) => each.only?.key === field.key)) addEachKey(of, path, made, ` of ${name}`);
    }
  }
}

test("adding any key, or picking any choice, makes a file that loads", () => {
  const made = new Map<string, string>();
  open('{"mote": 1}');
  addEachKey(shape, [], made);
  assert.ok(made.size > allFields(shape).length);
  // The schema cannot state the rules against these. The editor shows the loader's reason at the key.
  const refused = [
    "emitters[0].bounds.follow_camera",
    "emitters[0].look.facing = impostor",
    "emitters[0].look.impostor.normals",
    "billboards[0].look.facing = ribbon",
    "billboards[0].look.facing = impostor",
    "billboards[0].look.impostor.normals",
  ];
  open(made.get("billboards[0].look.impostor.normals") ?? "");
  set(["billboards", 0, "look", "facing"], "impostor");
  made.set("an impostor, with both of its keys", getState().project.text);
  for (const done of refused) assert.ok(made.delete(done), done);
  check({
    ...Object.fromEntries([...made].map(([done, text]) => [`${done}.json`, text])),
    "child.json": '{"mote": 1}',
    "font.ttf": readFileSync(inRoot("tests/fuzz/fonts/seed.ttf")),
  });
});

function leaves(value: Json, path: Path = []): Path[] {
  if (typeof value !== "object" || value === null) return [path];
  return Object.entries(value).flatMap(([key, each]) =>
    leaves(each, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

function replaced(value: Json | undefined, [step, ...rest]: Path, leaf: Json): Json {
  if (step === undefined) return leaf;
  const member = replaced(valueAt(value, [step]), rest, leaf);
  return Array.isArray(value) ? value.with(Number(step), member) : { ...asObject(value), [step]: member };
}

test("an edit changes the text of one value, and nothing else", () => {
  for (const text of GALLERY.map(galleryText)) {
    const before = JSON.parse(text) as Json;
    for (const path of leaves(before).filter((_, at) => at % 19 === 0)) {
      const after = replaced(before, path, "marker");
      const written = rewrite(text, before, after);
      assert.deepEqual(JSON.parse(written), after);
      const [head = "", tail = ""] = written.split('"marker"');
      assert.ok(text.startsWith(head) && text.endsWith(tail));
      assert.deepEqual(JSON.parse(text.slice(head.length, -tail.length)), valueAt(before, path));
    }
  }
});

test("a file keeps its byte-order mark, line ends, spelling and unknown keys", () => {
  const text =
    '\uFEFF{\r\n\t"mote": 1,\r\n\t"__proto__": "\\u00e9",\r\n\t"emitters": [ {"size": 1.50e0, "rate": 5} ]\r\n}';
  const project = projectFrom(new Map([["odd.json", encode(text)]]));
  assert.ok(project);
  openProject(project);
  assert.deepEqual(effectBytes(getState().project), encode(text));
  set(["emitters", 0, "rate"], 7);
  assert.deepEqual(effectBytes(getState().project), encode(text.replace(": 5", ": 7")));
  assert.throws(
    () => projectFrom(new Map([["wide.json", Uint8Array.of(0xff, 0xfe, 0x7b, 0)]])),
    /wide.json is not UTF-8/,
  );
});

test("deleting, duplicating and renaming an item keep the links between items", () => {
  const made: Record<string, string> = {};
  for (const name of ["firework.json", "rain.json"]) {
    const text = galleryText(name);
    const root = JSON.parse(text) as JsonObject;
    const keep = (value: Json) => {
      const written = rewrite(text, root, value);
      assert.deepEqual(JSON.parse(written), value);
      made[`${Object.keys(made).length}.json`] = written;
    };
    for (const list of listsOf(shape))
      ((root[list.key] ?? []) as Json[]).forEach((item, index) => {
        keep(deleteItem(shape, root, list.key, index));
        keep(insertItem(shape, root, list, index + 1, item));
        keep(insertItem(shape, root, list, 0, newObject(list.shape)));
        keep(renameItem(shape, root, list.key, index, '"new" name'));
      });
  }
  check(made);
});

test("a built-in sheet brings its flipbook, as the gallery uses it", () => {
  const texture = allFields(shape).find((field) => field.kind === "texture");
  assert.deepEqual(
    new Set(texture?.builtins.filter((name) => name.endsWith("_sheet"))),
    new Set(Object.keys(SHEETS)),
  );
  for (const root of GALLERY.map((name) => JSON.parse(galleryText(name)) as Json))
    for (const path of leaves(root).filter((each) => each.at(-2) === "flipbook" && each.at(-1) === "columns"))
      assert.equal(SHEETS[valueAt(root, [...path.slice(0, -2), "texture"]) as string], valueAt(root, path));
  open('{"mote": 1, "emitters": [{}]}');
  const look = ["emitters", 0, "look"];
  set([...look, "texture"], "builtin:maple_sheet");
  assert.deepEqual(valueAt(getState().value, [...look, "flipbook"]), { columns: 8, rows: 8 });
  set([...look, "texture"], "builtin:glow");
  assert.deepEqual(valueAt(getState().value, look), { texture: "builtin:glow" });
});

test("a burst of changes to one control is one step of undo", () => {
  const text = '{"mote": 1, "emitters": [{"rate": 1, "size": 1}]}';
  open(text);
  for (const rate of [2, 25, 250]) set(["emitters", 0, "rate"], rate);
  set(["emitters", 0, "size"], 3);
  change({ text: "{" }, "json");
  undo();
  undo();
  assert.equal(getState().project.text, text.replace('"rate": 1', '"rate": 250'));
  undo();
  assert.equal(getState().project.text, text);
  redo();
  redo();
  assert.deepEqual(getState().value.emitters, [{ rate: 250, size: 3 }]);
});

test("an archive and a link hold each file where the effect looks for it", () => {
  const paths = ["art/red.tga", "../../shared/blue.tga"];
  const text = JSON.stringify({ mote: 1, billboards: paths.map((texture) => ({ look: { texture } })) });
  const project = newProject(
    "sign",
    text,
    new Map([
      ["red.tga", image(255, 0, 0)],
      ["shared/blue.tga", image(0, 0, 255)],
    ]),
  );
  const zipped = zip(project, paths);
  check(unzipSync(zipped));
  const linked = fromFragment(toFragment(zipped));
  assert.equal(linked?.text, text);
  assert.deepEqual(
    paths.map((path) => findFile(linked, path)),
    [image(255, 0, 0), image(0, 0, 255)],
  );
});

test("the loader's error is traced to its key, whatever the key holds", () => {
  const root = { emitters: [{ "a.b[0]: c": 1 }] };
  assert.deepEqual(locateProblem("(memory): emitters[0].a.b[0]: c: unknown key", root), {
    cause: "unknown key",
    path: ["emitters", 0, "a.b[0]: c"],
  });
  assert.deepEqual(locateProblem("(memory):7:18: no comma", root).position, { line: 7, column: 18 });
});
