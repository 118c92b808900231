/** The editor's edits and files, with no browser. The native `mote check` judges what they make. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { addExactly, parseNumber } from "../src/controls/numbers";
import { insertItem, newObject, initialValue } from "../src/model/edits";
import {
  asList,
  asObject,
  pathText,
  replaceAt,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from "../src/model/json";
import { deleteItem, referenceTargets, renameItem } from "../src/model/references";
import { dismissNotice, useNotices } from "../src/model/notices";
import { locateProblem } from "../src/model/loadError";
import { previewSource } from "../src/model/preview";
import { decodeEffect, effectBytes, newProject } from "../src/model/project";
import { rewrite } from "../src/model/jsonText";
import {
  applies,
  fieldAt,
  fieldOf,
  labelOf,
  listsOf,
  readSchema,
  type Field,
  type ObjectSchema,
} from "../src/model/schema";
import { matches, searchWithin } from "../src/model/search";
import { SHEETS, upOf } from "../src/model/initialValues";
import { change, openProject, redo, set, undo, useEditor } from "../src/model/store";
import { startTimes } from "../src/view/measure";
import { check, GALLERY, inRoot, native } from "./native";

const shape = readSchema(JSON.parse(native("mote", ["schema"])));
useEditor.setState({ shape });
const { getState } = useEditor;
const open = (text: string) => openProject(newProject("test", text));
const encode = (text: string) => new TextEncoder().encode(text);
const galleryText = (name: string) => readFileSync(inRoot(`effects/gallery/${name}`), "utf8");

const allFields = (of: ObjectSchema): Field[] =>
  of.fields.flatMap((field) => [field, ...("shape" in field ? allFields(field.shape) : [])]);

test("every key has help and a control of its own, but for the long lists of numbers", () => {
  const plain = allFields(shape).filter((field) => field.kind === "json");
  assert.deepEqual(
    new Set(plain.map((field) => field.key)),
    new Set(["vertices", "vertex_angles", "triangles", "heights"]),
  );
  for (const field of allFields(shape)) assert.ok(field.help, field.key);
  for (const field of allFields(shape).filter(({ kind }) => kind === "text"))
    assert.ok(["$schema", "description", "name", "text"].includes(field.key), field.key);
});

/** Adds each key alone, as its button does, and picks each choice. Collects the texts by what was done. */
function addEachKey(of: ObjectSchema, path: Path, made: Map<string, string>, note = ""): void {
  const start = getState().project.text;
  const object = asObject(valueAt(getState().value, path));
  for (const field of of.fields.filter((each) => applies(of, each, object) && (!note || each.only))) {
    const at = [...path, field.key];
    const file = { file: "child.json", model: "wedge.obj" }[field.key] ?? "font.ttf";
    open(start);
    if (!(field.key in object))
      set(at, field.kind === "file" ? file : initialValue(field, upOf(getState().value)));
    if (field.kind === "list" && fieldOf(field.shape, "file")) set([...at, 0, "file"], "child.json");
    made.set(pathText(at) + note, getState().project.text);
    if ("shape" in field) addEachKey(field.shape, field.kind === "list" ? [...at, 0] : at, made);
    for (const name of field.kind === "choice" ? field.names : []) {
      open(start);
      set(at, name);
      if (name === "model") set([...path, "model"], "wedge.obj");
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
    "emitters[0].bounds.indoors",
    "emitters[0].look.facing = impostor",
    "emitters[0].look.facing = sweep",
    "emitters[0].look.impostor.normals",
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
    "wedge.obj": readFileSync(inRoot("tests/io/meshes/wedge.obj")),
    "font.ttf": readFileSync(inRoot("tests/fuzz/fonts/seed.ttf")),
  });
});

function leaves(value: Json, path: Path = []): Path[] {
  if (typeof value !== "object" || value === null) return [path];
  return Object.entries(value).flatMap(([key, each]) =>
    leaves(each, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

test("an edit changes the text of one value, and nothing else", () => {
  for (const text of GALLERY.map(galleryText)) {
    const before = JSON.parse(text) as Json;
    for (const path of leaves(before).filter((_, at) => at % 19 === 0)) {
      const after = replaceAt(before, path, "marker");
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
  open(decodeEffect("odd.json", encode(text)));
  assert.deepEqual(effectBytes(getState().project), encode(text));
  set(["emitters", 0, "rate"], 7);
  assert.deepEqual(effectBytes(getState().project), encode(text.replace(": 5", ": 7")));
  assert.throws(() => decodeEffect("wide.json", Uint8Array.of(0xff, 0xfe, 0x7b, 0)), /wide.json is not UTF-8/);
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
        keep(insertItem(shape, root, list, 0, newObject(list.shape, "y")));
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

test("the loader's error is traced to its key, whatever the key holds", () => {
  const root = { emitters: [{ "a.b[0]: c": 1 }] };
  assert.deepEqual(locateProblem("(memory): emitters[0].a.b[0]: c: unknown key", root), {
    cause: "unknown key",
    path: ["emitters", 0, "a.b[0]: c"],
  });
  assert.deepEqual(locateProblem("(memory):7:18: no comma", root).position, { line: 7, column: 18 });
});

const EMITTER = ["emitters", 0];
const openEmitters = (...emitters: Json[]) => open(JSON.stringify({ mote: 1, emitters }));
const now = (...path: Path) => valueAt(getState().value, path);
const noticeText = () => useNotices.getState().notice?.text ?? "";

function add(...path: Path): void {
  const field = fieldAt(shape, path);
  assert.ok(field);
  set(path, initialValue(field, upOf(getState().value)));
}

test("no edit of one key removes or changes another without a notice, and reversing it loses nothing", () => {
  const root = JSON.parse(readFileSync(inRoot("tests/promises/0.1/every_key.json"), "utf8")) as JsonObject;
  const paths = leaves(root).flatMap((leaf) => leaf.map((_, depth) => leaf.slice(0, depth)));
  let noticed = 0;
  for (const path of new Map(paths.map((each) => [pathText(each), each])).values()) {
    const [holder, before] = [fieldAt(shape, path), valueAt(root, path)];
    if (!holder || !("shape" in holder) || Array.isArray(before)) continue;
    const object = asObject(before);
    const isTied = (field: Field) =>
      field.needs.length + field.excludes.length > 0 ||
      holder.shape.fields.some(({ needs, only }) => needs.includes(field.key) || only?.key === field.key);
    for (const field of holder.shape.fields.filter(isTied)) {
      const toggled = field.key in object ? undefined : initialValue(field, "y");
      for (const value of field.kind === "choice" ? field.names : [toggled]) {
        open(JSON.stringify(root));
        dismissNotice();
        set([...path, field.key], value);
        const lost = Object.keys(object).filter(
          (key) => key !== field.key && JSON.stringify(now(...path, key)) !== JSON.stringify(object[key]),
        );
        for (const key of lost) assert.ok(noticeText().includes(labelOf(key)), pathText([...path, key]));
        noticed += lost.length;
        if (field.kind !== "choice" && value !== undefined) continue;
        set([...path, field.key], object[field.key]);
        for (const key of lost) assert.deepEqual(now(...path, key), object[key], pathText([...path, key]));
      }
    }
  }
  assert.ok(noticed > 20);
});

test("a key that brings another with it says so", () => {
  openEmitters({ rate: 5 });
  add(...EMITTER, "lifetime_over_time");
  assert.match(noticeText(), /added Duration/);
});

test("a value that was set aside follows its emitter, and goes to no other", () => {
  const [ball, dot] = [{ shape: { type: "sphere", radius: 7 } }, { name: "dot", shape: { type: "point" } }];
  openEmitters({ name: "ball", ...ball }, dot);
  set([...EMITTER, "shape", "type"], "point");
  change({ text: JSON.stringify({ mote: 1, emitters: [dot, now(...EMITTER)] }) }, "json");
  for (const index of [0, 1]) set(["emitters", index, "shape", "type"], "disc");
  assert.deepEqual(now(...EMITTER, "shape"), { type: "disc" });
  assert.deepEqual(now("emitters", 1, "shape"), { type: "disc", radius: 7 });
});

test("a flipbook's own settings outlast a change of texture", () => {
  const look = { texture: "mine.png", flipbook: { columns: 3, rows: 5, fps: 12 } };
  openEmitters({ look });
  set([...EMITTER, "look", "texture"], "builtin:smoke_sheet");
  assert.deepEqual(now(...EMITTER, "look", "flipbook"), { columns: 4, rows: 4, fps: 12 });
  set([...EMITTER, "look", "texture"], "mine.png");
  assert.deepEqual(now(...EMITTER, "look"), look);
});

test("a key that names a parameter gets one of its own type, follows its name, and goes with it", () => {
  open(JSON.stringify({ mote: 1, parameters: [{ name: "heat" }], emitters: [{ rate: 1 }] }));
  for (const key of ["at", "color_parameter"]) set(["emitters", 0, key], "");
  set(["emitters", 0, "target", "parameter"], "");
  set(["emitters", 0, "bindings"], [{ parameter: "", scales: "rate" }]);
  const renamed = renameItem(shape, getState().value, "parameters", 1, "hand");
  const others = { rate: 1, color_parameter: "color", bindings: [{ parameter: "heat", scales: "rate" }] };
  assert.deepEqual(renamed.emitters, [{ ...others, at: "hand", target: { parameter: "hand" } }]);
  assert.deepEqual(referenceTargets(shape, renamed, ["emitters", 0, "color_parameter"], "parameters"), [2]);
  const deleted = deleteItem(shape, renamed, "parameters", 1);
  assert.deepEqual(deleted.emitters, [{ ...others, target: {} }]);
  check({ "renamed.json": JSON.stringify(renamed), "deleted.json": JSON.stringify(deleted) });
});

test("cues may share a name", () => {
  const renamed = renameItem(shape, { mote: 1, cues: [{ name: "step" }, { name: "cue" }] }, "cues", 1, "step");
  assert.deepEqual(renamed.cues, [{ name: "step" }, { name: "step" }]);
});

test("every gallery effect loads with each of its emitters hidden", () => {
  const made = GALLERY.map((name) => {
    const project = newProject(name, galleryText(name));
    const emitters = asList(valueAt(JSON.parse(project.text) as Json, ["emitters"]));
    const hidden = new Set(emitters.map((_, index) => pathText(["emitters", index])));
    return [name, previewSource(shape, project, hidden)?.text ?? project.text] as const;
  });
  check(Object.fromEntries(made));
});

test("a new sub-emitter leads to an emitter that exists, but never round in a circle", () => {
  openEmitters({ name: "rocket", rate: 1 }, { name: "smoke", rate: 1 }, { lifetime: 1 });
  add(...EMITTER, "sub_emitters");
  add("emitters", 2, "sub_emitters");
  assert.equal(now(...EMITTER, "sub_emitters", 0, "emitter"), now("emitters", 2, "name"));
  assert.equal(now("emitters", 2, "sub_emitters", 0, "emitter"), "smoke");
  assert.deepEqual(referenceTargets(shape, getState().value, ["emitters", 1], "emitters"), []);
  assert.equal(now("emitters", 3), undefined);
  add("emitters", 1, "sub_emitters");
  assert.equal(now("emitters", 1, "sub_emitters", 0, "emitter"), now("emitters", 3, "name"));
  set(["emitters", 1, "name"], undefined);
  assert.match(noticeText(), /name stays/);
  check({ "chain.json": getState().project.text });
});

test("first values go up along Z in an effect with Z up", () => {
  open('{"mote": 1, "up": "z"}');
  for (const list of ["emitters", "labels", "billboards"]) add(list);
  add(...EMITTER, "bounds");
  add("billboards", 0, "scatter");
  set([...EMITTER, "shape", "type"], "mesh");
  add("preview");
  add("preview", "up");
  assert.deepEqual(now(...EMITTER, "velocity", "direction"), [0, 0, 1]);
  assert.deepEqual(now(...EMITTER, "bounds"), { min: [-2, -2, 0], max: [2, 2, 4], outside: "kill" });
  assert.deepEqual(now("labels", 0, "position"), [0, 0, 1]);
  assert.deepEqual(now("billboards", 0, "scatter", "max"), [5, 5, 0]);
  assert.deepEqual(now("preview", "up"), [0, 0, 1]);
  for (const vertex of [0, 1, 2]) assert.equal(now(...EMITTER, "shape", "vertices", vertex, 2), 0);
  check({ "z.json": getState().project.text });
});

test("what is hidden stays so through undo, and through edits of the text that move it", () => {
  openEmitters({ name: "a" }, { name: "b" });
  set([...EMITTER, "rate"], 5);
  useEditor.setState({ hidden: new Set(["emitters[1]"]) });
  change({ text: getState().project.text.replace("[", '[{"name": "new"}, ') }, "json");
  assert.deepEqual([...getState().hidden], ["emitters[2]"]);
  undo();
  undo();
  assert.deepEqual([...getState().hidden], ["emitters[1]"]);
});

test("a typed number is read as it is meant, or refused", () => {
  const meant = {
    "1e3": 1000,
    "2.5E-2": 0.025,
    "-1,5": -1.5,
    "0,125": 0.125,
    "1.000": 1,
    " .5 ": 0.5,
    "+7.": 7,
  };
  for (const [text, number] of Object.entries(meant)) assert.equal(parseNumber(text), number, text);
  for (const text of ["1,000", "1,000,000", "1.000,5", "1 000", "12px", "1/2", "0x10", "1e", "1e999", "-", ""])
    assert.equal(typeof parseNumber(text), "object", text);
  assert.equal(addExactly(0.1, 0.2), 0.3);
  assert.equal(addExactly(addExactly(0.123456, 0.01), -0.01), 0.123456);
});

test("a search picks out a group's key even if the group's own help has the word", () => {
  const field = fieldAt(shape, [...EMITTER, "look"]);
  assert.ok(field);
  const look = { ...field, help: "The facing, and the appearance." };
  assert.equal(searchWithin(look, "facing"), "facing");
  assert.equal(searchWithin(look, "look"), "");
  assert.equal(searchWithin(look, "appearance"), "");
});

test("the search knows the words of other tools, and the choices of a key", () => {
  const emitter = fieldAt(shape, EMITTER);
  assert.ok(emitter?.kind === "list");
  // With no help text, so that this does not depend on its wording.
  const fields = JSON.parse(
    JSON.stringify(emitter.shape.fields, (key, value: Json) => (key === "help" ? "" : value)),
  ) as Field[];
  const found = (words: string) => fields.filter((each) => matches(each, words)).map(({ key }) => key);
  const expected = {
    opacity: "color_over_life",
    death: "sub_emitters",
    "sub-emitter": "sub_emitters",
    "Sub Emitter": "sub_emitters",
    "life colour": "color_over_life",
    additive: "look",
    noise: "forces",
  };
  for (const [words, key] of Object.entries(expected)) {
    assert.ok(found(words).includes(key), words);
    assert.ok(!found(words).includes("drag"), words);
  }
});

test("a search for gravity finds the emitter's acceleration, and not the velocity's thrust", () => {
  const isFound = (...path: string[]) => {
    const field = fieldAt(shape, [...EMITTER, ...path]);
    assert.ok(field);
    return matches(field, "gravity");
  };
  assert.deepEqual([isFound("acceleration"), isFound("velocity", "acceleration")], [true, false]);
});

test("framing looks after each delay and burst, and where sub-emitters start", () => {
  const emitters: Json[] = [
    { delay: 6, bursts: [{ time: 2, count: 1 }] },
    { lifetime: [9, 10], sub_emitters: [] },
  ];
  assert.deepEqual(startTimes([{ emitters }, { labels: [{ delay: 20 }] }]), [0, 6, 8, 10, 20]);
});
