/** Mote in WebAssembly: one effect, drawn on one canvas. */
import create, { type Module } from "mote-engine";
import wasm from "../../../build-web/web/engine.wasm?url";
import type { Space } from "../handles/space";
import type { Camera } from "../view/camera";
import type { Vector } from "../view/vector";

export type FindFile = (path: string) => Uint8Array | undefined;

export interface Preview {
  zUp: boolean;
  /** Without an eye in the file, there is only a field of view. */
  hasEye: boolean;
  camera: Camera;
  background: Vector;
}

export interface Parameter {
  name: string;
  /** One number, a point's three or a colour's four. */
  value: number[];
}

export interface Box {
  min: Vector;
  max: Vector;
}

/** In quads for each pixel. */
export interface Overdraw {
  /** Over the pixels that the effect covers. */
  mean: number;
  worst: number;
  /** The mean over the whole view. */
  screens: number;
}

export interface Cost {
  particles: number;
  quads: number;
  /** The sum of the zones that have been timed. */
  milliseconds: number;
  zones: number;
}

export class Engine {
  private constructor(
    private readonly module: Module,
    readonly gl: WebGL2RenderingContext,
    private readonly host: { findFile: FindFile; written: Uint8Array[] },
  ) {}

  static async start(canvas: HTMLCanvasElement | OffscreenCanvas): Promise<Engine> {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
    if (!gl || !("drawArraysInstanced" in gl))
      throw new Error("This browser has no WebGL 2, or it is turned off.");
    // Bloom and the overdraw view draw into half floats, which either of these allows.
    for (const name of ["EXT_color_buffer_float", "EXT_color_buffer_half_float"]) gl.getExtension(name);
    const host: Engine["host"] = { findFile: () => undefined, written: [] };
    const module = await create({
      locateFile: () => wasm,
      findFile: (path) => host.findFile(path),
      write: (bytes) => host.written.push(bytes),
    });
    module.GL.makeContextCurrent(module.GL.registerContext(gl, { majorVersion: 2 }));
    const engine = new Engine(module, gl, host);
    const error = engine.errorOf(module._engine_open()) ?? engine.play('{"mote": 1}');
    if (error) throw new Error(error);
    return engine;
  }

  schema(): unknown {
    this.module._engine_write_schema();
    const decoder = new TextDecoder();
    const pieces = this.host.written.splice(0).map((bytes) => decoder.decode(bytes, { stream: true }));
    return JSON.parse(pieces.join(""));
  }

  /** Returns the loader's error, if there is one. The effect before then goes on. */
  play(text: string, findFile: FindFile = () => undefined): string | undefined {
    return this.load(text, findFile, true);
  }

  /** The same, without playing it. */
  check(text: string, findFile: FindFile): string | undefined {
    return this.load(text, findFile, false);
  }

  preview(): Preview {
    const at = this.module._engine_preview();
    const [zUp, hasEye, fov] = this.vector(at);
    return {
      zUp: zUp === 1,
      hasEye: hasEye === 1,
      camera: { eye: this.vector(at, 1), target: this.vector(at, 2), fov, up: zUp ? [0, 0, 1] : [0, 1, 0] },
      background: this.vector(at, 3),
    };
  }

  seek(time: number): void {
    this.module._engine_seek(time);
  }

  advance(seconds: number): void {
    this.module._engine_advance(seconds);
  }

  isPlaying(): boolean {
    return this.module._engine_is_playing() !== 0;
  }

  /** Carries the effect around a circle, in place of the motion that its preview asks for. */
  setCircling(circling: boolean): void {
    this.module._engine_set_circling(circling);
  }

  /** Of the effect and its children, with the values that the files give. */
  parameters(): Parameter[] {
    const found: Parameter[] = [];
    for (let name; (name = this.module._engine_parameter_name(found.length));) {
      const first = this.module._engine_parameter_value(found.length) / 8;
      const [count = 0, ...numbers] = this.module.HEAPF64.subarray(first, first + 5);
      // They were floats, which have seven digits.
      const value = numbers.slice(0, count).map((each) => Number(each.toPrecision(7)));
      found.push({ name: this.module.UTF8ToString(name), value });
    }
    return found;
  }

  /** These last through seeks. Any other parameter has the file's value from the next seek. */
  setParameters(given: ReadonlyMap<string, number[]>): void {
    this.module._engine_forget_parameters();
    this.parameters().forEach(({ name }, index) => {
      const [a, b = 0, c = 0, d = 0] = given.get(name) ?? [];
      if (a !== undefined) this.module._engine_set_parameter(index, a, b, c, d);
    });
  }

  /** Sizes any floor and wall to suit the camera that frames the effect. With none, there is no courtyard wall to
   * collide with. Seek afterwards. */
  fitScenery(camera?: Camera): void {
    const { eye, target, fov }: Omit<Camera, "up"> = camera ?? { eye: [0, 0, 0], target: [0, 0, 0], fov: 0 };
    this.module._engine_fit_scenery(...eye, ...target, fov);
  }

  /** Draws the scene and the effect, or else its overdraw. `underlay` may paint over the background first. Returns
   * the error, if there is one. */
  draw(
    { eye, target, fov }: Camera,
    background: Vector,
    { overdraw = false, underlay }: { overdraw?: boolean; underlay?: () => void } = {},
  ): string | undefined {
    const { module, gl } = this;
    const size = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    if (!module._engine_begin_frame(...size, ...background, Number(!overdraw))) return this.errorOf(0);
    underlay?.();
    return this.errorOf(module._engine_draw(...eye, ...target, fov, Number(overdraw)));
  }

  /** Of the latest draw that showed it. This waits for the GPU. */
  overdraw(): Overdraw {
    const [mean, worst, screens] = this.vector(this.module._engine_overdraw());
    return { mean, worst, screens };
  }

  /** Times each `advance` and the next `draw`, until it is turned off. */
  setTiming(timing: boolean): void {
    this.module._engine_set_timing(timing);
  }

  /** Starts the times again, and returns the number of emitters. */
  resetCosts(): number {
    return this.module._engine_reset_costs();
  }

  /** Past the last emitter, that of the whole effect. */
  cost(emitter: number): Cost {
    const at = this.module._engine_cost(emitter);
    const [particles, quads, milliseconds] = this.vector(at);
    return { particles, quads, milliseconds, zones: this.vector(at, 1)[0] };
  }

  statistics() {
    const at = this.module._engine_statistics();
    const [particles, billboards, dropped] = this.vector(at);
    const [quads, drawCalls] = this.vector(at, 1);
    const cue = this.module.UTF8ToString(this.module._engine_latest_cue());
    return { particles, billboards, dropped, quads, drawCalls, cue };
  }

  /** Around what shows at this moment. With nothing, `min` is above `max`. */
  bounds(): Box {
    const at = this.module._engine_bounds();
    return { min: this.vector(at), max: this.vector(at, 1) };
  }

  /** Where the preview's motion has put the effect. */
  instanceSpace(): Space {
    return this.space(this.module._engine_instance_pose());
  }

  /** The point parameters that the scene has set, in world space. */
  scenePoints(): Record<string, Vector> {
    const name = this.module._engine_aim_parameter();
    return name ? { [this.module.UTF8ToString(name)]: this.vector(this.module._engine_aim_point()) } : {};
  }

  /** The emitter's particle with this id while it lives, or else another. Its scale is its size. */
  particle(emitter: number, id: number): { id: number; space: Space } | undefined {
    const at = this.module._engine_particle(emitter, id);
    return at ? { id: this.vector(at, 3)[1], space: this.space(at) } : undefined;
  }

  textureAspect(): number {
    return this.module._engine_texture_aspect();
  }

  private load(text: string, findFile: FindFile, play: boolean): string | undefined {
    const bytes = new TextEncoder().encode(text);
    const pointer = this.module._malloc(bytes.length + 1);
    if (!pointer) return "there is not enough memory for the effect's text";
    this.module.HEAPU8.set(bytes, pointer);
    this.host.findFile = findFile;
    const loaded = this.module._engine_load(pointer, bytes.length, play);
    this.module._free(pointer);
    return this.errorOf(loaded);
  }

  private errorOf(ok: number): string | undefined {
    return ok ? undefined : this.module.UTF8ToString(this.module._engine_error());
  }

  private space(pointer: number): Space {
    const [position, scale] = [this.vector(pointer), this.vector(pointer, 1)];
    return { position, scale, rotation: [...this.vector(pointer, 2), this.vector(pointer, 3)[0]] };
  }

  private vector(pointer: number, index = 0): Vector {
    const first = pointer / 8 + 3 * index;
    return [...this.module.HEAPF64.subarray(first, first + 3)] as Vector;
  }
}
