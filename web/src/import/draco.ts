/** Draco's decoder, which is loaded only for a model that is compressed with it. */
import wasm from "draco3dgltf/draco_decoder_gltf.wasm?url";
import create from "draco3dgltf/draco_decoder_gltf_nodejs.js";

export const startDraco = async () => create({ wasmBinary: await (await fetch(wasm)).arrayBuffer() });
