/** Measures the playing effect's overdraw and each emitter's cost, while the user asks to see them. */
import { create } from "zustand";
import type { Cost, Engine, Overdraw } from "../engine/engine";
import { meanTime, measureTick, type MeanTime } from "./timing";

export interface CostRow {
  particles: number;
  quads: number;
  /** There is none until a frame has played. */
  time?: MeanTime;
}

export interface CostTable {
  /** By each emitter's number, which counts those of children too. */
  emitters: CostRow[];
  whole: CostRow;
  /** How many frames the times are the mean of. */
  frames: number;
  /** The clock's step, in milliseconds. */
  tick: number;
}

export const useCostView = create(() => ({ overdraw: false, table: false }));
export const toggleOverdraw = () => useCostView.setState(({ overdraw }) => ({ overdraw: !overdraw }));
export const toggleCostTable = () => useCostView.setState(({ table }) => ({ table: !table }));

export const useCosts = create<{ overdraw?: Overdraw; table?: CostTable }>(() => ({}));

export class CostMeter {
  private frames = 0;
  /** How many emitters have sums. Undefined until the sums are started. */
  private emitterCount?: number;
  private tick?: number;

  constructor(private readonly engine: Engine) {}

  /** For an effect that has changed. */
  reset(): void {
    this.emitterCount = undefined;
  }

  /** Runs one frame's update and drawing, and times them if the effect advances in it. */
  measure<Result>(advances: boolean, frame: () => Result): Result {
    if (!useCostView.getState().table) {
      this.reset();
      return frame();
    }
    if (this.emitterCount === undefined) [this.emitterCount, this.frames] = [this.engine.resetCosts(), 0];
    if (advances) this.frames++;
    this.engine.setTiming(advances);
    const result = frame();
    this.engine.setTiming(false);
    return result;
  }

  /** Shows the figures of the latest frame. Reading the overdraw waits for the GPU. */
  publish(): void {
    const { engine, emitterCount } = this;
    useCosts.setState({
      overdraw: useCostView.getState().overdraw ? engine.overdraw() : undefined,
      table: emitterCount === undefined ? undefined : this.table(emitterCount),
    });
  }

  private table(emitterCount: number): CostTable {
    const { engine, frames } = this;
    const tick = (this.tick ??= measureTick());
    const row = ({ particles, quads, ...sum }: Cost): CostRow => ({
      particles,
      quads,
      time: frames > 0 ? meanTime(sum, frames, tick) : undefined,
    });
    const emitters = Array.from({ length: emitterCount }, (_, emitter) => row(engine.cost(emitter)));
    return { emitters, whole: row(engine.cost(emitterCount)), frames, tick };
  }
}
