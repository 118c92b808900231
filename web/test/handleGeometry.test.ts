/** Outlines and what handles write, with no browser: against formulas, and against the particles that the native
 * `mote dump` lists. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { applyEdits, beginDrag } from "../src/handles/editing";
import { handlesOf, type Mode } from "../src/handles/gizmo";
import { partsOf, PLACED_LISTS } from "../src/handles/itemParts";
import type { Edits, Part } from "../src/handles/part";
import { AT_REST, Placement, type Poses } from "../src/handles/placement";
import { Projection, type Pixel } from "../src/handles/projection";
import { fromAngles, rotationAbout, toAngles, toWorld, WORLD, type Quaternion } from "../src/handles/space";
import { pathText, valueAt, type JsonObject, type Path } from "../src/model/json";
import { newProject } from "../src/model/project";
import { readSchema } from "../src/model/schema";
import { openProject, redo, set, undo, useEditor } from "../src/model/store";
import { dot, length, minus, moved, type Vector } from "../src/view/vector";
import { check, folderWith, GALLERY, inRoot, native } from "./native";

const shape = readSchema(JSON.parse(native("mote", ["schema"])));
useEditor.setState({ shape });

/** From 5 m in front, with 100 pixels to a metre at the origin, which is at pixel (500, 500). */
const FRONT = new Projection({ eye: [0, 0, 5], target: [0, 0, 0], up: [0, 1, 0], fov: 90 }, 1000, 1000);
const ABOVE = new Projection({ eye: [3, 4, 5], target: [0, 0, 0], up: [0, 1, 0], fov: 60 }, 900, 600);
const QUARTER_ABOUT_Z = rotationAbout([0, 0, 1], 90);

const effectOf = (emitter: JsonObject, rest: JsonObject = {}): JsonObject => ({
  mote: 1,
  emitters: [emitter],
  ...rest,
});

function partAt(effect: JsonObject, path: Path, poses = AT_REST): Part {
  const placement = new Placement(effect, poses);
  const parts = partsOf(placement.effect.at(...path.slice(0, 2)), placement, 1);
  const part = parts.find((each) => pathText(each.path) === pathText(path));
  assert.ok(part, pathText(path));
  return part;
}

const EMITTER = ["emitters", 0];

function handleOf(part: Part, mode: Mode, name: string, view = FRONT) {
  const handle = handlesOf(part, mode, view).find((each) => each.name === name);
  assert.ok(handle, name);
  return handle;
}

/** The emitter after a drag of one of its parts' handles, by pixels right and down. */
function dragged(emitter: JsonObject, keys: Path, mode: Mode, name: string, [x, y]: Pixel, snaps = false) {
  const effect = effectOf(emitter);
  const { grip, drag } = handleOf(partAt(effect, [...EMITTER, ...keys]), mode, name);
  const edits = drag(grip, [grip[0] + x, grip[1] + y], snaps)?.edits ?? [];
  return valueAt(applyEdits(shape, effect, edits), EMITTER);
}

function edited(effect: JsonObject, path: Path, edit: (part: Part) => Edits | undefined): JsonObject {
  return applyEdits(shape, effect, edit(partAt(effect, path)) ?? []);
}

function assertNear(actual: number[], expected: number[], tolerance: number, note = ""): void {
  const isNear = actual.every((value, at) => Math.abs(value - (expected[at] ?? NaN)) <= tolerance);
  assert.ok(isNear, `${note} ${actual.join()} is not ${expected.join()}`);
}

function particlesOf(effect: JsonObject, time = 0.5) {
  const folder = folderWith({ "effect.json": JSON.stringify(effect) });
  const [head = "", ...rows] = native("mote", ["dump", "effect.json", "--time", String(time)], folder)
    .trim()
    .split("\n");
  assert.ok(rows.length > 0);
  return rows.map((row) => {
    const cells = row.split(",");
    const read = (names: string) =>
      names.split(" ").map((name) => Number(cells[head.split(",").indexOf(name)]));
    return {
      emitter: cells[0],
      position: read("x y z") as Vector,
      rotation: read("qx qy qz qw") as Quaternion,
      scale: read("width height depth") as Vector,
    };
  });
}

function distanceToOutline({ outline, space }: Part, point: Vector): number {
  const distances = outline.flatMap((line) =>
    line.slice(1).map((end, at) => {
      const [from, to] = [toWorld(space, line[at] ?? end), toWorld(space, end)];
      const along = minus(to, from);
      const share = Math.min(Math.max(dot(minus(point, from), along) / (dot(along, along) || 1), 0), 1);
      return length(minus(point, moved(from, along, share)));
    }),
  );
  return Math.min(...distances);
}

const BURST = { bursts: [{ count: 24 }] };
const TILT = [0.2, -0.4, 0.1, 0.8];
/** Each gives birth only on lines of its outline. */
const THIN_SHAPES: JsonObject[] = [
  { type: "disc", surface: true, radius: 2 },
  { type: "ring", surface: true, axis: [1, 2, 3], arc: [20, 130], scale: [2, 1, 0.5], rotation: TILT },
  { type: "disc", surface: true, axis: [1, 0, 0], arc: [0, 90] },
  { type: "cone", surface: true, length: 2, steps: 4, axis: [0, 1, 1] },
  { type: "box", min: [1, 2, -1], max: [1, 2, 3], rotation: TILT },
  { type: "line", from: [1, 0, 0], to: [0, 2, 1] },
  { type: "line", from: [1, 0, 0], to: [0, 0, 0], to_target: true },
  { type: "disc", surface: true, offset: [1, 2, 3] },
  { offset: [1, 0, 2], offset_variance: [0, 1, 0] },
  { type: "polar", distance: 2, from_angles: [40, 10, 20], to_angles: [40, 200, 20] },
  { type: "polar", distance: 1, to_angles: [80, 100, 0], steps: 5, offset: [0, 0, 0.5] },
  { type: "polar", axis: [1, 0, 0], distance: 1, to_angles: [0, 0, 90], rotates_velocity: true },
  {
    type: "points",
    vertices: [
      [1, 0, 0],
      [0, 2, 1],
    ],
    rotates_velocity: true,
    vertex_angles: [[10, 50, 0]],
  },
];

test("particles are born on the outline, with either axis up and at a point parameter", () => {
  const parameters = [{ name: "hand", type: "point", point: [3, -1, 2] }];
  const emitters = THIN_SHAPES.map((each, at) => ({
    ...BURST,
    name: String(at),
    at: "hand",
    position: [0.5, 1, 0],
    shape: each,
    target: { position: [0, 0, 4] },
  }));
  for (const up of ["y", "z"]) {
    const effect = { mote: 1, up, parameters, emitters };
    for (const { emitter, position } of particlesOf(effect)) {
      const part = partAt(effect, ["emitters", Number(emitter), "shape"]);
      assert.ok(distanceToOutline(part, position) < 0.01, `${up} up, shape ${emitter}`);
    }
  }
});

test("an attached emitter's outline has its parent's position, rotation and size", () => {
  const parent = {
    name: "parent",
    bursts: [{ count: 1 }],
    position: [1, 2, 3],
    width: 2,
    height: 0.5,
    depth: 3,
    velocity: { speed: 2 },
    orientation: { angles: [20, 40, 60], spin: 100 },
    sub_emitters: [{ on: "birth", emitter: "child", count: 12 }],
  };
  const inherits = [
    { position: "always", rotation: "always", scale: "always" },
    { position: "always", rotation: "birth" },
    { position: "never", scale: "birth" },
    { rotation: "birth", scale: "birth" },
    {},
  ] as JsonObject[];
  for (const [at, inherit] of inherits.entries()) {
    const child = { name: "child", position: [0, 1, 0.5], shape: { type: "disc", surface: true }, inherit };
    for (const up of at === 0 ? ["y", "z"] : ["y"]) {
      const effect = { mote: 1, up, emitters: [parent, child] };
      const [first, ...children] = particlesOf(effect);
      const part = partAt(effect, ["emitters", 1, "shape"], { ...AT_REST, particles: { 0: first } });
      assert.equal(children.length, 12);
      for (const { position } of children)
        assert.ok(distanceToOutline(part, position) < 0.02, `${up} up, ${JSON.stringify(inherit)}`);
    }
  }
});

test("the effect's motion carries an emitter, but not a point that has been set", () => {
  const instance = { ...WORLD, position: [10, 0, 0] as Vector, rotation: QUARTER_ABOUT_Z };
  const effect = effectOf(
    { at: "hand", position: [1, 0, 0] },
    { parameters: [{ name: "hand", type: "point", point: [0, 2, 0] }] },
  );
  const originWith = (points: Poses["points"]) => {
    const { space, origin } = partAt(effect, EMITTER, { instance, points, particles: {} });
    return toWorld(space, origin);
  };
  assertNear(originWith({}), [8, 1, 0], 1e-9);
  assertNear(originWith({ hand: [0, 0, 7] }), [0, 1, 7], 1e-9);

  // The file's X axis now points up the screen.
  const part = partAt(effectOf({}), EMITTER, { ...AT_REST, instance: { ...WORLD, rotation: QUARTER_ABOUT_Z } });
  const { grip, drag } = handleOf(part, "move", "Move X");
  assert.deepEqual(drag(grip, [grip[0], grip[1] - 50], false)?.edits, [
    [
      [...EMITTER, "position"],
      [0.5, 0, 0],
    ],
  ]);
});

test("rotating or scaling an emitter does the same to each of its particles", () => {
  const shapes = [
    ...THIN_SHAPES.slice(1, 6),
    ...THIN_SHAPES.slice(7, 8),
    ...THIN_SHAPES.slice(-1),
    {
      type: "mesh",
      vertices: [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 2],
      ],
      triangles: [[0, 1, 2]],
    },
  ];
  const emitters = shapes.map((each, at): JsonObject => ({
    ...BURST,
    name: String(at),
    position: [1, 0, 0],
    shape: each,
    velocity: at % 2 ? { speed: [1, 2], radial: 1 } : { min: [1, 2, 3], max: [1, 2, 3] },
    animations: [{ type: "position", from: [0, 0, 0], to: [1, 0, 1], duration: 1 }],
    orientation: { angles: [10, 20, 30] },
    look: { mesh: { type: "box" } },
  }));
  const effect: JsonObject = { mote: 1, emitters };
  const toAll = (edit: (part: Part) => Edits | undefined) =>
    particlesOf(emitters.reduce((value: JsonObject, _, at) => edited(value, ["emitters", at], edit), effect));
  const [rotated, scaled] = [toAll((part) => part.rotate?.(QUARTER_ABOUT_Z)), toAll((part) => part.scale?.(2))];
  particlesOf(effect).forEach(({ emitter, position: [x, y, z], rotation: [i, j, k, w] }, at) => {
    assertNear(rotated[at]?.position ?? [NaN], [1 - y, x - 1, z], 0.01, emitter);
    // The quaternion (0, 0, 1, 1) / sqrt(2), times the particle's.
    const expected = [i - j, j + i, k + w, w - k].map((each) => each * Math.SQRT1_2);
    assertNear(rotated[at]?.rotation ?? [NaN], expected, 0.005, emitter);
    assertNear(scaled[at]?.position ?? [NaN], [2 * x - 1, 2 * y, 2 * z], 0.01, emitter);
    assertNear(scaled[at]?.scale ?? [NaN], [2, 2, 2], 1e-6, emitter);
  });
});

test("a polar shape rotates about Y alone, and takes the velocity that it turns with it", () => {
  const polar = { type: "polar", distance: [1, 2], to_angles: [80, 100, 30], rotates_velocity: true };
  const effect = effectOf({ ...BURST, shape: polar, velocity: { direction: [1, 1, 0], speed: 2 } });
  assert.deepEqual(
    handlesOf(partAt(effect, EMITTER), "rotate", ABOVE).map(({ name }) => name),
    ["Rotate Y"],
  );
  const rotated = particlesOf(edited(effect, EMITTER, (part) => part.rotate?.(rotationAbout([0, 1, 0], 90))));
  particlesOf(effect).forEach(({ position: [x, y, z] }, at) => {
    assertNear(rotated[at]?.position ?? [NaN], [z, y, -x], 0.001);
  });
});

test("Euler angles come back from their rotation, at the poles too", () => {
  for (const angles of [
    [10, 20, 30],
    [-80, 120, -45],
    [120, 0, 0],
    [90, 35, 0],
    [-90, 0, 0],
  ] as Vector[])
    assertNear(toAngles(fromAngles(angles)), angles, 1e-4);
});

test("a drag writes the part's own keys, rounded to about a pixel or snapped", () => {
  const start = { position: [0, 0.12345, 0] };
  assert.deepEqual(dragged(start, [], "move", "Move X", [123.4, 40]), { position: [1.23, 0.12345, 0] });
  assert.deepEqual(dragged(start, [], "move", "Move X", [118, 0], true), { position: [1.25, 0.12345, 0] });
  assert.deepEqual(dragged({}, [], "move", "Move XY", [-30, 20]), { position: [-0.3, -0.2, 0] });
  assert.deepEqual(dragged({}, [], "move", "Move X", [0, 30]), {});

  const withShape = (keys: JsonObject, ...drag: [Path, Mode, string, Pixel]) =>
    valueAt(dragged({ shape: keys }, ...drag), ["shape"]);
  assert.deepEqual(withShape({ type: "sphere" }, [], "scale", "Radius", [50, 0]), {
    type: "sphere",
    radius: 1.5,
  });
  assert.deepEqual(withShape({ type: "disc" }, ["shape"], "move", "Move X", [50, 0]), {
    type: "disc",
    offset: [0.5, 0, 0],
  });
  const ring = { type: "ring", inner_radius: 0.8, radius: 1 };
  assert.deepEqual(withShape(ring, [], "scale", "Radius", [-50, 0]), {
    ...ring,
    inner_radius: 0.5,
    radius: 0.5,
  });
  const box = { type: "box", min: [-1, -1, -1], max: [1, 1, 1] };
  assert.deepEqual(withShape(box, [], "scale", "Max Y", [0, -25]), { ...box, max: [1, 1.25, 1] });
  assert.deepEqual(withShape(box, [], "scale", "Min X", [400, 0]), { ...box, min: [1, -1, -1] });
  const line = { type: "line", from: [0, 0, 0], to: [1, 0, 0] };
  assert.deepEqual(withShape(line, ["shape", "to"], "move", "Move Y", [0, -200]), { ...line, to: [1, 2, 0] });

  assert.deepEqual(dragged({ size: [0.1, 0.3] }, [], "scale", "Scale", [60, -40]), { size: [0.2, 0.6] });
  // The cone is 1 m long, so its tip goes a quarter of the way round.
  const velocity = { spread: 0, speed: [2, 4] };
  assert.deepEqual(dragged({ velocity }, ["velocity"], "scale", "Speed", [0, -100]), {
    velocity: { spread: 0, speed: [4, 8] },
  });
  const { drag } = handleOf(partAt(effectOf({ velocity }), [...EMITTER, "velocity"]), "scale", "Spread");
  assert.deepEqual(drag([500, 400], [600, 500], false)?.edits, [[[...EMITTER, "velocity", "spread"], 90]]);
});

test("a ring rotates by the angle that the pointer goes round it, from any side", () => {
  const effect = effectOf({
    forces: [{ type: "vortex", strength: 90 }],
    collision: { colliders: [{ type: "box" }, { type: "plane" }] },
  });
  const rotated = (keys: Path, key: string, name: string, from: Vector, to: Vector, view: Projection) => {
    const path = [...EMITTER, ...keys];
    const edit = (part: Part) =>
      handleOf(part, "rotate", name, view).drag(view.project(from), view.project(to), false)?.edits;
    return valueAt(edited(effect, path, edit), [...path, key]);
  };
  for (const view of [FRONT, ABOVE])
    assert.deepEqual(
      rotated(["forces", 0], "axis", "Rotate Z", [1, 0, 0], [1, 1, 0], view),
      [-0.707, 0.707, 0],
    );
  const colliders = ["collision", "colliders"];
  assert.deepEqual(
    rotated([...colliders, 0], "rotation", "Rotate Y", [0, 0, 1], [1, 0, 1], ABOVE),
    [0, 0.3827, 0, 0.9239],
  );
  // From its edge, the ring of 0.72 m rolls a quarter turn.
  const rolled: Vector = [0, (-0.72 * Math.PI) / 2, 0];
  assert.deepEqual(rotated([...colliders, 1], "normal", "Rotate X", [0, 0, 0], rolled, FRONT), [0, 0, 1]);
});

test("a box that is off centre rotates and scales about its own centre", () => {
  const path = [...EMITTER, "shape"];
  const effect = effectOf({ shape: { type: "box", min: [1, 0, 0], max: [3, 1, 1], rotation: TILT } });
  const centre = partAt(effect, path).origin;
  assertNear(
    partAt(
      edited(effect, path, (part) => part.rotate?.(QUARTER_ABOUT_Z)),
      path,
    ).origin,
    centre,
    0.002,
  );
  assertNear(
    partAt(
      edited(effect, path, (part) => part.scale?.(3)),
      path,
    ).origin,
    centre,
    0.002,
  );
});

test("lines are cut where they pass behind the eye, and a drag stops at the horizon", () => {
  assert.equal(
    FRONT.pathOf([
      [
        [1, 0, 0],
        [1, 0, 10],
      ],
    ]),
    "M600.0 500.0L25500.0 500.0",
  );
  assert.equal(
    FRONT.pathOf([
      [
        [1, 0, 6],
        [1, 0, 10],
      ],
    ]),
    "",
  );
  assertNear([FRONT.onLine([550, 500], [1, 0, 0], [0, 0, 1]) ?? NaN], [-5], 1e-6);
  assert.equal(FRONT.onLine([450, 500], [1, 0, 0], [0, 0, 1]), undefined);
});

test("a drag is one step of undo, and a cancelled one leaves the text and the history alone", () => {
  const text = '{"mote": 1, "emitters": [{"position": [1.0, 2.50, 0]}]}';
  const position = [...EMITTER, "position"];
  const { getState } = useEditor;
  openProject(newProject("test", text));
  let write = beginDrag();
  for (const x of [2, 1, 3, 4]) write([[position, [x, 2.5, 0]]]);
  assert.equal(getState().project.text, text.replace("1.0", "4"));
  undo();
  assert.deepEqual([getState().project.text, getState().past.length], [text, 0]);

  write = beginDrag();
  write([[position, [7, 7, 7]]]);
  write([]);
  assert.deepEqual([getState().project.text, getState().past.length], [text, 0]);
  redo();
  assert.deepEqual(valueAt(getState().value, position), [4, 2.5, 0]);

  write = beginDrag();
  set([...EMITTER, "rate"], 5);
  assert.equal(write([[position, [7, 7, 7]]]), false);
});

test("every gallery effect stays valid when each handle of each part is moved", () => {
  const files: Record<string, string> = {};
  for (const name of GALLERY) {
    let effect = JSON.parse(readFileSync(inRoot(`effects/gallery/${name}`), "utf8")) as JsonObject;
    const placement = new Placement(effect, AT_REST);
    const items = Object.keys(PLACED_LISTS).flatMap((list) => placement.effect.list(list, 4));
    for (const { path } of items.flatMap((item) => partsOf(item, placement, 1)))
      for (const mode of ["move", "rotate", "scale"] as const)
        for (const handle of handlesOf(partAt(effect, path), mode, ABOVE)) {
          const nudge = (part: Part) =>
            handlesOf(part, mode, ABOVE)
              .find((each) => each.name === handle.name)
              ?.nudge?.(-7, false).edits;
          effect = edited(effect, path, nudge);
        }
    files[name] = JSON.stringify(effect);
  }
  check(files);
});
