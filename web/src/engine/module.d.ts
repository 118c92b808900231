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
    _engine_latest_cue(): number;
    _engine_set_circling(circling: boolean): void;
    _engine_parameter_name(index: number): number;
    _engine_parameter_value(index: number): number;
    _engine_set_parameter(index: number, ...numbers: number[]): void;
    _engine_forget_parameters(): void;
    _engine_fit_scenery(...eyeTargetFov: number[]): void;
    _engine_begin_frame(...widthHeightBackgroundWithScenery: number[]): number;
    _engine_draw(...eyeTargetFovAsOverdraw: number[]): number;
    _engine_overdraw(): number;
    _engine_set_timing(timing: boolean): void;
    _engine_reset_costs(): number;
    _engine_cost(emitter: number): number;
    _engine_statistics(): number;
    _engine_instance_pose(): number;
    _engine_aim_parameter(): number;
    _engine_aim_point(): number;
    _engine_particle(emitter: number, id: number): number;
    _engine_bounds(): number;
    _engine_texture_aspect(): number;
  }

  export default function create(hooks: Hooks): Promise<Module>;
}
