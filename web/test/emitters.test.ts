/** The tree's and the timeline's edits, with no browser. The native `mote` judges what they make. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { EASINGS, runAt, withEasing } from "../src/controls/easing";
import type { Key } from "../src/controls/keyframes";
import { arrange, deleteEmitter, moveEmitter, placeAfter } from "../src/model/emitters/arranging";
import { copyEmitter, fromClipboardText, pasteEmitters, toClipboardText } from "../src/model/emitters/copying";
import { hierarchyOf, visibleRows, type TreeNode } from "../src/model/emitters/hierarchy";
import { emitterName } from "../src/model/emitters/keys";
import { addBurst, moveBurst, moveClip, removeBurst, setEnd, setStart } from "../src/model/emitters/retiming";
import { timingOf, type Clip } from "../src/model/emitters/timing";
import { asList, asObject, valueAt, type Json, type JsonObject } from "../src/model/json";
import { useNotices } from "../src/model/notices";
import { newProject, type Files } from "../src/model/project";
import { readSchema } from "../src/model/schema";
import { openProject, undo, useEditor } from "../src/model/store";
import { toggleHidden, toggleSolo } from "../src/model/visibility";
import { check, folderWith, GALLERY, image, inRoot, native } from "./native";

const shape = readSchema(JSON.parse(native("mote", ["schema"])));
useEditor.setState({ shape });
const { getState } = useEditor;
const text = () => getState().project.text;
const told = () => useNotices.getState().notice?.text ?? "";
const open = (emitters: Json[], keys = {}, files?: Files) =>
  openProject(newProject("test", JSON.stringify({ mote: 1, ...keys, emitters }), files));

const rows = () => visibleRows(hierarchyOf(getState().value).roots, () => false);
const nameOf = ({ index }: TreeNode) => emitterName(shape, getState().value, index);
/** A dot for each level, and a star for a second row of the same emitter. */
const outline = () =>
  rows()
    .map((row) => ".".repeat(row.level) + nameOf(row) + (row.isAlias ? "*" : ""))
    .join(" ");
const row = (name: string, nth = 0) => rows().filter((each) => nameOf(each) === name)[nth] as TreeNode;
const emitter = (name: string) => asObject(valueAt(getState().value, ["emitters", row(name).index]));
const moveUnder = (name: string, parent?: string) =>
  arrange((_, effect) =>
    moveEmitter(shape, effect, row(name), { parent: parent ? row(parent).index : undefined }),
  );
const remove = (node: TreeNode) => arrange((_, effect) => deleteEmitter(shape, effect, node));
const copy = (name: string) =>
  toClipboardText(copyEmitter(shape, getState().value, getState().project.files, row(name)));
const paste = (copied: string, place = {}) =>
  arrange((_, effect) =>
    pasteEmitters(shape, effect, getState().project, fromClipboardText(shape, copied), place),
  );
const parentOf = (name: string, ...children: string[]) => ({
  name,
  lifetime: 1,
  sub_emitters: children.map((child) => ({ on: "birth", emitter: child })),
});

/** The living particles, as the library has them. */
function particles(effect: string, time: number) {
  const csv = native("mote", ["dump", "e.json", "--time", String(time)], folderWith({ "e.json": effect }));
  return csv
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => {
      const [name, , age, , ...rest] = line.split(",");
      return { name, birth: time - Number(age), position: rest.slice(0, 3).map(Number) };
    });
}

/** When and where an emitter's particles were born, to a thousandth. */
const births = (effect: string, name: string, time = 3) =>
  particles(effect, time)
    .filter((each) => each.name === name)
    .map(({ birth, position }) => [birth, ...position].map((each) => Math.round(1000 * each) + 0).join())
    .sort();

const BLADE = { name: "blade", position: [0, 1, 0], delay: 0.25, bursts: [{ count: 1 }], lifetime: 2 };

test("attaching keeps the time and the place of each birth, and detaching brings the keys back", () => {
  const sparks = {
    name: "sparks",
    position: [2, 1.5, 0],
    rate: 20,
    bursts: [{ count: 3 }, { time: 0.1, count: 2, repeats: 2, interval: 0.125 }],
    duration: 0.5,
    delay: 0.75,
    lifetime: 9,
  };
  open([sparks, BLADE]);
  const before = births(text(), "sparks");
  assert.equal(before.length, 20 * 0.5 + 3 + 2 * 3);
  assert.ok(moveUnder("sparks", "blade"));
  assert.equal(outline(), "blade .sparks");
  assert.deepEqual(emitter("sparks"), {
    name: "sparks",
    position: [2, 0.5, 0],
    lifetime: 9,
    inherit: { position: "always", rotation: "always" },
  });
  assert.deepEqual(births(text(), "sparks"), before);
  assert.ok(moveUnder("sparks"));
  assert.deepEqual(getState().value.emitters, [BLADE, sparks]);
});

test("uneven timing moves into the sub-emitter and back, and a negative delay starts at the parent's birth", () => {
  const crackle = {
    name: "crackle",
    position: [0, 2, 0],
    rate: 10,
    duration: 1,
    delay: 0.5,
    random_delay: 0.2,
    rate_jitter: 1,
    lifetime: 9,
  };
  open([BLADE, crackle]);
  moveUnder("crackle", "blade");
  const link = { on: "along", emitter: "crackle", rate: 10, delay: 0.25, limit: 10 };
  assert.deepEqual(emitter("blade").sub_emitters, [{ ...link, random_delay: 0.2, rate_jitter: 1 }]);
  assert.equal(births(text(), "crackle").length, 10);
  moveUnder("crackle");
  assert.deepEqual(emitter("crackle"), crackle);

  const early = { ...BLADE, sub_emitters: [{ ...link, rate: 100, limit: 100, delay: -0.5 }] };
  assertEmits({ mote: 1, emitters: [early, { name: "crackle" }] }, 1, 0.25, 0.745);
});

test("a child emits even if its parent is dead by its delay, and does not multiply without bound", () => {
  open([BLADE, { name: "late", delay: 5, bursts: [{ count: 4 }] }]);
  moveUnder("late", "blade");
  assert.deepEqual(births(text(), "late", 1), Array(4).fill("250,0,1000,0"));
  assert.deepEqual(births(text(), "late", 3), [], "with no lifetime, it dies with its parent");

  open(["a", "b", "c"].map((name) => ({ name, rate: 200, lifetime: 1 })));
  moveUnder("b", "a");
  assert.match(told(), /emits less/);
  moveUnder("c", "b");
  const alive = particles(text(), 3.1);
  for (const name of ["b", "c"]) {
    const { length } = alive.filter((each) => each.name === name);
    assert.ok(length > 1000 && length < 3000, `${name} has ${length}`);
  }
});

test("a cycle, too deep a chain and too many sub-emitters are refused with the reason", () => {
  const chain = Array.from({ length: 16 }, (_, at) => parentOf(`e${at}`, ...(at < 15 ? [`e${at + 1}`] : [])));
  const many = { name: "many", bursts: Array.from({ length: 4096 }, () => ({ count: 1 })) };
  open([...chain, BLADE, { name: "last", rate: 1 }, many]);
  assert.ok(moveUnder("blade", "e15"));
  check({ "deepest.json": text() });
  const before = text();
  for (const [child, parent, reason] of [
    ["e3", "e9", /e3 cannot go under e9: it would then trigger itself/],
    ["last", "blade", /at most 16 deep/],
    ["e0", "last", /at most 16 deep/],
    ["many", "last", /at most \d+ sub-emitters/],
  ] as const) {
    assert.ok(!moveUnder(child, parent));
    assert.match(told(), reason);
    assert.equal(text(), before);
  }
});

test("an emitter with several parents has a row under each, and outlives either", () => {
  open([
    parentOf("a", "own", "shared"),
    parentOf("b", "shared"),
    parentOf("shared", "leaf"),
    { name: "own" },
    { name: "leaf" },
  ]);
  assert.equal(outline(), "a .shared ..leaf .own b .shared*");
  remove(row("shared", 1));
  assert.equal(outline(), "a .shared ..leaf .own b");
  undo();
  remove(row("a"));
  assert.equal(outline(), "b .shared ..leaf");
  assert.equal(told(), "That also deleted own.");
  check({ "rest.json": text() });

  open([parentOf("a", "b"), parentOf("b", "a")]);
  assert.equal(outline(), "a .b ..a*");
  remove(row("a", 1));
  check({ "mended.json": text() });
});

test("hiding and soloing take in the subtree, and follow a move", () => {
  open([parentOf("a", "b"), { name: "b" }, { name: "c" }]);
  const hidden = () =>
    rows()
      .filter(({ index }) => getState().hidden.has(`emitters[${index}]`))
      .map(nameOf);
  toggleSolo("emitters", 0);
  assert.deepEqual(hidden(), ["c"]);
  toggleSolo("emitters", 0);
  toggleHidden("emitters", 0);
  moveUnder("a");
  assert.equal(outline(), "c a .b");
  assert.deepEqual(hidden(), ["a", "b"]);
  toggleHidden("emitters", row("a").index, true);
  assert.deepEqual(hidden(), ["b"]);
});

test("any gallery emitter can be attached, detached, duplicated and deleted, and the rest keeps its text", () => {
  const made: Record<string, string> = {};
  for (const file of GALLERY) {
    const original = readFileSync(inRoot(`effects/gallery/${file}`), "utf8");
    openProject(newProject("test", original));
    for (const [at, node] of rows().entries()) {
      const keep = (what: string, isDone: boolean) => {
        if (!isDone) assert.match(told(), /a sweep|trigger itself/, `${file} ${what}`);
        made[`${what}_${at}_${file}`] = text();
        undo();
      };
      const other = rows().find(({ index }) => index !== node.index);
      keep(
        "attached",
        !other || arrange((_, effect) => moveEmitter(shape, effect, node, { parent: other.index })),
      );
      keep(
        "detached",
        arrange((_, effect) => moveEmitter(shape, effect, node, {})),
      );
      keep("pasted", paste(copy(nameOf(node)), placeAfter(getState().value, row(nameOf(node)))));
      keep("deleted", remove(row(nameOf(node))));
    }
    // A move within the top level changes only the order of the lines, and a comma.
    const lines = (all: string) => all.replace(/,$/gm, "").split("\n").sort();
    moveUnder(nameOf(rows()[0] as TreeNode));
    assert.deepEqual(lines(text()), lines(original), file);
  }
  check(made);
});

test("a pasted emitter brings its subtree, parameters and files, under names that are free", () => {
  const [red, blue] = [image(255, 0, 0), image(0, 0, 255)];
  const obj = new TextEncoder().encode("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const heat = { name: "heat", value: 1 };
  const bindings = [{ parameter: "heat", scales: "size" }];
  open(
    [
      { ...parentOf("fire", "shard"), rate: 1, at: "aim", bindings, look: { texture: "art\\a.tga" } },
      { name: "shard", look: { mesh: { type: "model", model: "shard.obj" } } },
      { name: "other", look: { texture: "other.tga" } },
    ],
    { parameters: [heat, { name: "aim", type: "point" }, { name: "unused" }] },
    new Map([
      ["art/a.tga", red],
      ["shard.obj", obj],
      ["other.tga", blue],
    ]),
  );
  const copied = copy("fire");
  const parameters = [{ name: "aim" }, { name: "heat", value: 7 }];
  open([{ name: "shard", look: { texture: "art/a.tga" } }], { parameters }, new Map([["art/a.tga", blue]]));
  paste(copied);
  paste(copied);
  assert.equal(outline(), "shard fire .shard_2 fire_2 .shard_3");
  assert.deepEqual(getState().value.parameters, [...parameters, { name: "aim_2", type: "point" }]);
  const { at, look } = emitter("fire_2");
  assert.deepEqual([at, look], ["aim_2", { texture: "art/a_2.tga" }]);
  const files = Object.fromEntries(getState().project.files);
  assert.deepEqual(files, { "art/a.tga": blue, "art/a_2.tga": red, "shard.obj": obj });
  check({ ...files, "pasted.json": text() });
  undo();
  undo();
  assert.equal(getState().project.files.size, 1);

  assert.ok(!paste("a shopping list"));
  assert.match(told(), /holds no emitter/);
  assert.ok(!paste(copied.replace(/(shard\.obj": ")./, "$1?")));
  assert.match(told(), /shard\.obj is damaged/);
});

test("a copied child keeps its trigger under another parent, and emits by itself at the top level", () => {
  const link = { on: "death", emitter: "puff", count: 4 };
  open([
    { ...BLADE, sub_emitters: [link] },
    { name: "puff", lifetime: 5 },
  ]);
  const [copied, before] = [copy("puff"), births(text(), "puff")];
  open([BLADE]);
  paste(copied, { parent: 0 });
  assert.deepEqual(emitter("blade").sub_emitters, [link]);
  undo();
  paste(copied);
  assert.deepEqual(before, Array(4).fill("2250,0,1000,0"));
  assert.deepEqual(births(text(), "puff"), before);
});

const TIMED: JsonObject = {
  mote: 1,
  emitters: [
    {
      ...BLADE,
      sub_emitters: [
        { on: "along", emitter: "trail", rate: 100, delay: 0.5 },
        { on: "birth", emitter: "flash" },
        { on: "death", emitter: "puff" },
      ],
    },
    ...["trail", "flash", "puff"].map((name) => ({ name, lifetime: 9 })),
    {
      name: "own",
      delay: 1,
      duration: 1,
      bursts: [{ time: 0.1, count: 1, repeats: 9, interval: 0.25 }],
      lifetime: 9,
    },
    { name: "stream", rate: 100, delay: 0.5, lifetime: 9, duration: 1 },
  ],
};

/** The times of an emitter's first and last births, as the library has them. The timeline must agree. */
function assertEmits(effect: JsonObject, index: number, first: number, last: number): void {
  const name = valueAt(effect, ["emitters", index, "name"]);
  const times = particles(JSON.stringify(effect), 5).flatMap((each) =>
    each.name === name ? [each.birth] : [],
  );
  const { firstBirth, lastBirth } = timingOf(effect, index);
  const found = [Math.min(...times), Math.max(...times), firstBirth, lastBirth];
  assert.ok(
    found.every((time, at) => Math.abs(time - (at % 2 ? last : first)) < 0.011),
    `${JSON.stringify(name)}: ${found.join()}`,
  );
}

test("a bar lies where its emitter emits, and a drag makes the emitter emit where the bar is put", () => {
  const clip = (index: number, effect = TIMED) => timingOf(effect, index).clips[0] as Clip;
  assertEmits(TIMED, 1, 0.75, 2.25);
  assertEmits(TIMED, 3, 2.25, 2.25);
  assertEmits(TIMED, 4, 1.1, 1.85);
  assertEmits(moveClip(shape, TIMED, clip(0), 1), 1, 1.5, 3);
  assertEmits(moveClip(shape, TIMED, clip(1), 0), 1, 0.25, 2.25);
  const shortened = setEnd(shape, TIMED, clip(1), 1.25);
  assertEmits(shortened, 1, 0.75, 1.25);
  assertEmits(setStart(shape, shortened, clip(1, shortened), 1), 1, 1, 1.25);
  assert.deepEqual(setEnd(shape, shortened, clip(1, shortened), 3), TIMED);
  assertEmits(setStart(shape, TIMED, clip(5), 1.25), 5, 1.25, 1.5);
  assertEmits(moveBurst(shape, TIMED, clip(4), 0, 9), 4, 1.99, 1.99);

  const delayed = moveBurst(shape, TIMED, clip(2), 0, 9);
  assertEmits(delayed, 2, 2.24, 2.24);
  assert.deepEqual(moveBurst(shape, delayed, clip(2, delayed), 0, 0), TIMED);
  const twice = addBurst(shape, TIMED, clip(2), 1);
  assertEmits(twice, 2, 0.25, 1);
  assertEmits(removeBurst(shape, twice, clip(2, twice), 0), 2, 1, 1);
  assert.throws(() => removeBurst(shape, TIMED, clip(2), 0), /what attaches the emitter/);
});

test("an easing preset has the library's shape, and another can replace it", () => {
  const mix = (from: number, to: number, share: number) => from + (to - from) * share;
  const straight: Key<number>[] = [
    [0, 0],
    [1, 1],
  ];
  const names = [...EASINGS.keys()];
  // Each emitter has particles of many ages. Their x is the library's easing, and their y the preset's curve.
  const emitters = names.map((name) => {
    const curve = withEasing(straight, runAt(straight, 0, mix), name, mix);
    for (const index of curve.keys())
      assert.deepEqual(withEasing(curve, runAt(curve, index, mix), "linear", mix), straight, name);
    const animation = { type: "position", from: [0, 0, 0] };
    const animations = [
      { ...animation, to: [1, 0, 0], ease: name },
      { ...animation, to: [0, 1, 0], curve },
    ];
    return { name, rate: 50, lifetime: 1, animations };
  });
  const all = particles(JSON.stringify({ mote: 1, emitters }), 0.98);
  assert.ok(all.length >= 49 * 31);
  for (const {
    name,
    position: [x = 0, y = 0],
  } of all)
    assert.ok(Math.abs(x - y) < 0.015, `${name}: ${x} and ${y}`);
  assert.equal(asList(valueAt(emitters, [0, "animations", 1, "curve"])).length, 2);
});
