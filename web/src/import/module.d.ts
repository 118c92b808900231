/** What Emscripten makes of web/importer/*.c. */
declare module "mote-importer" {
  const create: import("./library").CreateModule;
  export default create;
}

/** The library's table of formats. vite.config.ts reads it from that module, so the page need not load it. */
declare const IMPORT_FORMATS: import("./types").Format[];

declare module "draco3dgltf/draco_decoder_gltf_nodejs.js" {
  export default function create(hooks: { wasmBinary: ArrayBuffer }): Promise<unknown>;
}
