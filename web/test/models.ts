/** A small glTF model, written out byte by byte. */
import { encode } from "./projects";

/** A triangle's positions, then its texture coordinates, then its normals. */
export const TRIANGLE_BIN = new Uint8Array(
  Float32Array.of(...[0, 0, 0, 1, 0, 0, 0, 1, 0], ...[0, 0, 1, 0, 0, 0.25], ...[0, 0, 1, 0, 0, 1, 0, 0, 1])
    .buffer,
);

/** By default one node draws the triangle, with the texture `bark map.png`. */
export const gltfJson = (keys: object = {}) => ({
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [0, 1].map((material) => ({
    primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1, NORMAL: 2 }, material }],
  })),
  materials: [
    { pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, alphaMode: "BLEND" },
    { pbrMetallicRoughness: { baseColorFactor: [0.5, 0, 1, 1] }, emissiveFactor: [1, 1, 1] },
  ],
  textures: [{ source: 0 }],
  images: [{ uri: "maps/bark%20map.png" }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [1, 1, 0] },
    { bufferView: 0, byteOffset: 36, componentType: 5126, count: 3, type: "VEC2" },
    { bufferView: 0, byteOffset: 60, componentType: 5126, count: 3, type: "VEC3" },
  ],
  bufferViews: [{ buffer: 0, byteLength: TRIANGLE_BIN.length }],
  buffers: [{ uri: "chip.bin", byteLength: TRIANGLE_BIN.length }],
  ...keys,
});

export const gltf = (keys?: object) => encode(JSON.stringify(gltfJson(keys)));

/** The same in one file, with the image inside it. */
export function glb(png: Uint8Array, keys: object = {}): Uint8Array {
  const images = [{ uri: `data:image/png;base64,${Buffer.from(png).toString("base64")}` }];
  const text = JSON.stringify(gltfJson({ images, buffers: [{ byteLength: TRIANGLE_BIN.length }], ...keys }));
  const json = encode(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...numbers: number[]) => new Uint8Array(Uint32Array.from(numbers).buffer);
  return Buffer.concat([
    ...[encode("glTF"), words(2, 28 + json.length + TRIANGLE_BIN.length)],
    ...[words(json.length), encode("JSON"), json],
    ...[words(TRIANGLE_BIN.length), encode("BIN\0"), TRIANGLE_BIN],
  ]);
}
