/** What Emscripten makes of web/engine/*.c. Pointers are numbers, and so are booleans that C returns. */
declare module "mote-engine" {
  export interface Hooks {
    locateFile: () => string;
    findFile: (path: string) => Uint8Array | undefined;
    write: (bytes: Uint8Array) => void;
  }

  export interface Module {
    HEAPU8: Uint8Array;
    HEAPF64: Float64Array;
    GL: {
      registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
      makeContextCurrent(handle: number): boolean;
    };
    UTF8ToString(pointer: number): string;
    _malloc(size: number): number;
    _free(pointer: number): void;

    _engine_open(): number;
    _engine_error(): number;
    _engine_write_schema(): number;
    _engine_load(text: number, size: number, play: boolean): number;
    _engine_preview(): number;
    _engine_seek(time: number): number;
    _engine_advance(seconds: number): number;
    _engine_is_playing(): number;
    _engine_move(x: number, y: number, z: number, teleport: boolean): void;
    _engine_draw(...eyeTargetFovWidthHeight: number[]): number;
    _engine_statistics(): number;
    _engine_bounds(): number;
    _engine_texture_aspect(): number;
  }

  export default function create(hooks: Hooks): Promise<Module>;
}
