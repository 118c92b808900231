/** Writes glTF primitives as one Wavefront OBJ file, with their nodes' transforms applied. */
import { Primitive, type mat4 } from "@gltf-transform/core";
import { cross } from "../view/vector";
import type { Surface } from "./gltfMaterial";
import type { Point } from "./modelEffect";

/** One use of a primitive. */
export interface Piece {
  primitive: Primitive;
  surface: Surface;
  /** Column by column, from the primitive's space to the effect's. */
  matrix: mat4;
  /** Of its morph targets. */
  weights: number[];
}

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

const cornerCount = (primitive: Primitive) =>
  (primitive.getIndices() ?? primitive.getAttribute("POSITION"))?.getCount() ?? 0;

/** 0 for points and lines. */
export function triangleCount(primitive: Primitive): number {
  const [mode, corners] = [
    primitive.getMode(),
    primitive.getAttribute("POSITION") ? cornerCount(primitive) : 0,
  ];
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(corners - 2, 0) : 0;
}

function verticesOf(primitive: Primitive, triangle: number): number[] {
  const [mode, odd] = [primitive.getMode(), triangle % 2];
  const corners =
    mode === TRIANGLES
      ? [3 * triangle, 3 * triangle + 1, 3 * triangle + 2]
      : mode === TRIANGLE_FAN
        ? [triangle + 1, triangle + 2, 0]
        : [triangle, triangle + 1 + odd, triangle + 2 - odd];
  return corners.map((corner) => primitive.getIndices()?.getScalar(corner) ?? corner);
}

/** The sum of three vectors, each times one of `weights`, and of `start`. */
const combine = (vectors: Point[], weights: number[], start: number[] = []) =>
  [0, 1, 2].map((axis) =>
    vectors.reduce((sum, vector, at) => sum + (vector[axis] ?? 0) * (weights[at] ?? 0), start[axis] ?? 0),
  ) as Point;

function morphed({ primitive, weights }: Piece, attribute: string, vertex: number): Point {
  const offsets = primitive
    .listTargets()
    .map((target) => (target.getAttribute(attribute)?.getElement(vertex, []) ?? [0, 0, 0]) as Point);
  return combine(offsets, weights, primitive.getAttribute(attribute)?.getElement(vertex, []));
}

/** glTF's colours are linear, and Mote's are sRGB. */
function colorOf({ primitive, surface }: Piece, vertex: number): number[] {
  const own = primitive.getAttribute("COLOR_0")?.getElement(vertex, [] as number[]) ?? [];
  const [red = 1, green = 1, blue = 1, alpha = 1] = surface.color.map((factor, channel) =>
    Math.min(Math.max(factor * (own[channel] ?? 1), 0), 1),
  );
  const encode = (linear: number) =>
    linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
  return [...[red, green, blue].map(encode), ...(surface.blended && alpha < 1 ? [alpha] : [])];
}

function line(keyword: string, numbers: number[], digits: number): string {
  if (!numbers.every(Number.isFinite)) throw new Error("a vertex has a value that is not a number");
  return [keyword, ...numbers.map((number) => Number(number.toPrecision(digits)))].join(" ");
}

/** Without `withNormals` it is shaded smoothly, which takes fewer vertices. Also returns the positions. */
export function writeObj(pieces: Piece[], withNormals: boolean): [Uint8Array, Point[]] {
  const lines = withNormals ? [] : ["s 1"];
  const points: Point[] = [];
  const counts = { vt: 0, vn: 0 };
  const hasColors = pieces.some(
    ({ primitive, surface }) => primitive.getAttribute("COLOR_0") ?? surface.color.some((each) => each < 1),
  );
  for (const piece of pieces) {
    const { primitive, surface, matrix } = piece;
    const [x, y, z] = [0, 4, 8].map((first) => matrix.slice(first, first + 3)) as [Point, Point, Point];
    // The cofactors transform normals. A mirrored node turns them inside out, and reverses its triangles.
    const cofactors = [cross(y, z), cross(z, x), cross(x, y)];
    const determinant = combine(cofactors, [x[0], y[0], z[0]])[0];
    const mirrored = determinant < 0;
    const uvs = primitive.getAttribute(surface.uvName);

    const writeVertex = (vertex: number): string => {
      if (vertex >= (primitive.getAttribute("POSITION")?.getCount() ?? 0))
        throw new Error(`a triangle uses vertex ${vertex}, which its mesh lacks`);
      const point = combine([x, y, z], morphed(piece, "POSITION", vertex), matrix.slice(12));
      lines.push(line("v", point, 7) + (hasColors ? line("", colorOf(piece, vertex), 4) : ""));
      const [u, v] = surface.transformUv(uvs?.getElement(vertex, []) ?? []);
      if (uvs) lines.push(line("vt", [u, 1 - v], 7));
      const normal = combine(cofactors, morphed(piece, "NORMAL", vertex));
      const length = withNormals ? Math.hypot(...normal) * (mirrored ? -1 : 1) : 0;
      if (length) lines.push(line("vn", combine([normal], [1 / length]), 4));
      return [points.push(point), uvs ? ++counts.vt : "", length ? ++counts.vn : ""]
        .join("/")
        .replace(/\/+$/, "");
    };

    const written = new Map<number, string>();
    for (let triangle = 0; triangle < triangleCount(primitive); triangle++) {
      const corners = verticesOf(primitive, triangle).map((vertex) => {
        if (!written.has(vertex)) written.set(vertex, writeVertex(vertex));
        return written.get(vertex);
      });
      lines.push(`f ${(mirrored ? corners.reverse() : corners).join(" ")}`);
    }
  }
  return [new TextEncoder().encode(`${lines.join("\n")}\n`), points];
}
