/** A glTF model as an effect, with an OBJ mesh and a texture for each look that it needs. */
import { MathUtils, type Document, type mat4, type Node, type vec3, type vec4 } from "@gltf-transform/core";
import type { InstancedMesh, Visibility } from "@gltf-transform/extensions";
import type { JsonObject } from "../model/json";
import { baseName, isImageName } from "../model/paths";
import { pathOfUri, readGltf } from "./gltfFile";
import { lossesOf, sharesLook, surfaceOf, type Surface } from "./gltfMaterial";
import { triangleCount, writeObj, type Piece } from "./gltfMesh";
import type { Library } from "./library";
import { modelEffect, type Point } from "./modelEffect";
import { ConversionError, type Absent, type Converted, type Job } from "./types";

const MAX_TRIANGLES = 65535;
/** An emitter and 16 attached ones, as in `mote import`. */
const MAX_PARTS = 17;

const multiply = (one: mat4, other: mat4) =>
  other.map((_, at) =>
    [0, 1, 2, 3].reduce((sum, k) => sum + (one[4 * k + (at % 4)] ?? 0) * (other[at - (at % 4) + k] ?? 0), 0),
  ) as mat4;

const matrixOf = (position: number[] = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1]) =>
  MathUtils.compose(position as vec3, rotation as vec4, scale as vec3, [] as unknown as mat4);

/** Where the node's mesh is drawn, in the node's space. */
function* instancesOf(node: Node): Generator<mat4> {
  const batch = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
  for (let at = 0; at < (batch?.listAttributes()[0]?.getCount() ?? 1); at++)
    yield matrixOf(
      ...["TRANSLATION", "ROTATION", "SCALE"].map((name) => batch?.getAttribute(name)?.getElement(at, [])),
    );
}

function piecesOf(document: Document, scale: number, warnings: Set<string>): Piece[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const nodes = new Set(scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode()));
  const scaling = matrixOf(undefined, undefined, [scale, scale, scale]);
  const pieces: Piece[] = [];
  let triangles = 0;
  if (root.listAnimations().length > 0) warnings.add("its animations are left out");
  // A Set's iterator also visits the children that the loop adds.
  for (const node of nodes) {
    if (node.getExtension<Visibility>("KHR_node_visibility")?.getVisible() === false) continue;
    for (const child of node.listChildren()) nodes.add(child);
    if (node.getExtension("KHR_lights_punctual"))
      warnings.add('its lights are left out; an emitter can have a "light"');
    if (node.getSkin()) warnings.add("its skin is left out, so it has the pose in which it was bound");
    const mesh = node.getMesh();
    // glTF ignores the transform of a skinned mesh's node.
    const placed = node.getSkin() ? scaling : multiply(scaling, node.getWorldMatrix());
    const weights = node.getWeights().length > 0 ? node.getWeights() : (mesh?.getWeights() ?? []);
    for (const primitive of mesh?.listPrimitives() ?? []) {
      if (triangleCount(primitive) === 0) {
        warnings.add("its points and lines are left out");
        continue;
      }
      if (primitive.listTargets().length > 0)
        warnings.add("its morph targets are fixed at their default weights");
      for (const loss of lossesOf(primitive.getMaterial())) warnings.add(loss);
      const surface = surfaceOf(primitive.getMaterial());
      for (const instance of instancesOf(node)) {
        if ((triangles += triangleCount(primitive)) > MAX_TRIANGLES)
          throw new Error("it has more than 65,535 triangles, the limit for a mesh");
        pieces.push({ primitive, surface, matrix: multiply(placed, instance), weights });
      }
    }
  }
  if (pieces.length === 0) throw new Error("it has no triangles");
  return pieces;
}

function partsOf(pieces: Piece[]): [Piece, ...Piece[]][] {
  const parts: [Piece, ...Piece[]][] = [];
  for (const piece of pieces) {
    const part = parts.find(([first]) => sharesLook(first.surface, piece.surface));
    if (part) part.push(piece);
    else if (parts.push([piece]) > MAX_PARTS)
      throw new Error(`it needs more than ${MAX_PARTS} looks, one for each texture; combine them in an atlas`);
  }
  return parts;
}

function meshOf(library: Library, part: Piece[], warnings: Set<string>): [Uint8Array, Point[]] {
  const write = (withNormals: boolean) => {
    const written = writeObj(part, withNormals);
    library.checkMesh("its mesh", written[0]);
    return written;
  };
  try {
    return write(true);
  } catch (error) {
    if (!(error instanceof ConversionError)) throw error;
    warnings.add("it is shaded smoothly, since its own normals need more than 65,535 vertices");
    return write(false);
  }
}

/** Mote reads neither WebP nor AVIF, but the browser does. */
async function toPng(image: Uint8Array): Promise<Uint8Array> {
  const bitmap = await createImageBitmap(new Blob([image.slice()]), { colorSpaceConversion: "none" });
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** Returns the extension and the bytes. */
async function textureOf(library: Library, image: Uint8Array, surface: Surface): Promise<[string, Uint8Array]> {
  const readable = /webp|avif/.test(surface.texture?.getMimeType() ?? "") ? await toPng(image) : image;
  const fitted = library.fitCutoff(readable, surface.blended ? 0.5 : surface.cutoff) ?? readable;
  return [fitted[0] === 0xff ? ".jpg" : ".png", fitted];
}

async function convertDocument(library: Library, job: Job): Promise<Converted> {
  const { path, prefix, scale = 1 } = job;
  const [document, sources] = await readGltf(path, job.files);
  const [warnings, files] = [new Set<string>(), new Map<string, Uint8Array>()];
  const [absent, looks, points]: [Absent[], JsonObject[], Point[][]] = [[], [], []];
  for (const [at, part] of partsOf(piecesOf(document, scale, warnings)).entries()) {
    const [{ surface }] = part;
    const [image, uri] = [surface.texture?.getImage(), surface.texture?.getURI()];
    const number = at > 0 ? at + 1 : "";
    const look: JsonObject = {};
    if (uri && !job.files.has(pathOfUri(path, uri))) {
      // The effect names it if it can, so that it is asked for like any missing texture.
      const name = baseName(pathOfUri(path, uri));
      absent.push({ path: pathOfUri(path, uri), label: isImageName(name) ? undefined : name });
      if (isImageName(name)) look.texture = name;
      else warnings.add(`${name} was not found, so its texture is left out`);
    } else if (image) {
      try {
        const [extension, bytes] = await textureOf(library, image, surface);
        files.set((look.texture = `${prefix}_texture${number}${extension}`), bytes);
      } catch (error) {
        warnings.add(`${uri ? baseName(uri) : "an image in it"} is left out: ${(error as Error).message}`);
      }
    }
    const model = `${prefix}_mesh${number}.obj`;
    const [obj, positions] = meshOf(library, part, warnings);
    files.set(model, obj);
    points.push(positions);
    const sides = part.some((piece) => piece.surface.doubleSided) ? "both" : "front";
    const blend = surface.blended ? "alpha" : "cutout";
    looks.push({ ...look, blend, lit: surface.unlit ? 0 : 1, mesh: { type: "model", model, sides } });
  }
  const text = modelEffect(path, looks, points.flat());
  return { text, files, warnings: [...warnings], effectNames: [], scale, sources, absent };
}

export const convertGltf = (library: Library, job: Job) =>
  convertDocument(library, job).catch((error: unknown) => {
    if (error instanceof ConversionError) throw error;
    throw new ConversionError({ message: `${job.path}: ${(error as Error).message}` });
  });
