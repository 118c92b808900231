/** Keeps the engine playing what the editor holds, and draws it. */
import { create } from "zustand";
import type { Engine } from "../engine/engine";
import { locateProblem } from "../model/problem";
import { findFile } from "../model/project";
import { shownText } from "../model/shown";
import { useEditor, type Editor } from "../model/store";
import { widened, type Camera } from "./camera";
import { createGrid } from "./grid";
import { findEnd, framingCamera, LASTING, openingCamera, plainlyLasts } from "./survey";
import type { Vector } from "./vector";

export const BACKGROUNDS: Record<string, Vector> = {
  Black: [0, 0, 0],
  Grey: [0.36, 0.37, 0.4],
  Sky: [0.53, 0.7, 0.88],
  White: [1, 1, 1],
};

interface Playback {
  paused: boolean;
  time: number;
  speed: number;
  /** When the effect ends, if it does. */
  end?: number;
  /** Where the timeline starts again, if the user has chosen. */
  length?: number;
  camera: Camera;
  grid: boolean;
  /** The instance is carried in a circle, as a game might move it. */
  carried: boolean;
  /** One of BACKGROUNDS, or else the file's. */
  background: string;
}

export const usePlayback = create<Playback>(() => ({
  paused: false,
  time: 0,
  speed: 1,
  camera: { eye: [0, 1, 5], target: [0, 1, 0], up: [0, 1, 0], fov: 45 },
  grid: true,
  carried: false,
  background: "",
}));

export const lengthOf = (playback: Playback) => playback.length ?? Math.max(playback.end ?? LASTING, 0.5);

type Statistics = ReturnType<Engine["statistics"]> & { milliseconds: number; fps: number; error?: string };
export const useStatistics = create<Statistics | undefined>(() => undefined);

/** Past this many milliseconds, an edit does not replay the particles that are alive. */
const SLOW_SEEK = 50;
const SETTLED = 400;

export class Player {
  private loaded?: Editor;
  private drawn?: Playback;
  private previewText = "";
  /** Of the engine's clock; NaN while it must seek. */
  private time = NaN;
  private seekCost = 0;
  private findEndAt = Infinity;
  private before = 0;
  private tally = { since: 0, frames: 0, milliseconds: 0 };
  private readonly drawGrid;

  constructor(
    private readonly engine: Engine,
    readonly canvas: HTMLCanvasElement,
  ) {
    this.drawGrid = createGrid(engine.gl);
    const loop = (now: number) => {
      requestAnimationFrame(loop);
      this.tick(now);
    };
    requestAnimationFrame(loop);
  }

  /** Points the camera as the file asks, or so that it takes in the whole effect. */
  aim(how: "opening" | "framing"): void {
    const aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
    usePlayback.setState({ camera: (how === "opening" ? openingCamera : framingCamera)(this.engine, aspect) });
    this.time = NaN;
  }

  private tick(now: number): void {
    const seconds = Math.min((now - this.before) / 1000, 0.25);
    this.before = now;
    if (!this.canvas.isConnected) return;
    this.follow(useEditor.getState(), now);
    if (now >= this.findEndAt) {
      this.findEndAt = Infinity;
      usePlayback.setState({ end: findEnd(this.engine) });
      this.time = NaN;
    }
    const resized = this.fitCanvas();
    const playback = usePlayback.getState();
    const covered = useEditor.getState().choosing && playback.time > 0;
    const still = playback.paused || covered;
    if (still && !resized && playback === this.drawn && playback.time === this.time) return;

    const started = performance.now();
    this.run(playback, still ? 0 : seconds * playback.speed);
    const error = this.draw();
    this.count(now, performance.now() - started, still, error);
  }

  private follow(editor: Editor, now: number): void {
    const { loaded, engine } = this;
    const { project, hidden } = editor;
    if (loaded?.project.text === project.text && loaded.project.files === project.files)
      if (loaded.project.id === project.id && loaded.hidden === hidden) return;
    this.loaded = editor;
    const opened = loaded?.project.id !== project.id;
    if (opened) engine.play('{"mote": 1}');

    const wanted = new Set<string>();
    const find = (path: string) => {
      wanted.add(path);
      return findFile(project, path);
    };
    const shown = shownText(editor);
    const error =
      shown === undefined
        ? engine.play(project.text, find)
        : (engine.check(project.text, find) ?? engine.play(shown, (path) => findFile(project, path)));
    const problem = error === undefined ? undefined : locateProblem(error, editor.value);
    useEditor.setState({ problem, wanted: [...wanted] });
    if (opened) usePlayback.setState({ time: 0, paused: false, length: undefined });
    if (problem && !opened) return;

    const { paused, carried } = usePlayback.getState();
    if (opened || paused || (!carried && this.seekCost < SLOW_SEEK)) this.time = NaN;
    const lasts = plainlyLasts(editor.value);
    if (lasts) usePlayback.setState({ end: undefined });
    this.findEndAt = lasts ? Infinity : now + (opened ? 0 : SETTLED);
    const previewText = problem ? "" : JSON.stringify(engine.preview().camera);
    if (opened || previewText !== this.previewText) this.aim("opening");
    this.previewText = previewText;
  }

  private fitCanvas(): boolean {
    const { canvas } = this;
    const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
    const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
    if (canvas.width === width && canvas.height === height) return false;
    [canvas.width, canvas.height] = [width, height];
    return true;
  }

  private run(playback: Playback, seconds: number): void {
    const from = playback.time + seconds > lengthOf(playback) && seconds > 0 ? 0 : playback.time;
    const place = (time: number, teleport: boolean) => {
      const [x, level] = [Math.sin(2 * time), Math.cos(2 * time)];
      const circle: Vector = playback.camera.up[1] ? [x, 0, level] : [x, -level, 0];
      this.engine.move(playback.carried ? circle : [0, 0, 0], teleport);
    };
    if (from !== this.time) {
      const started = performance.now();
      // A seek stands still, so the last stretch of a carried effect is played.
      const lead = playback.carried ? Math.min(Math.floor(from * 30), 90) : 0;
      this.engine.seek(from - lead / 30);
      for (let left = lead; left >= 0; left--) {
        place(from - left / 30, left === lead);
        if (left < lead) this.engine.advance(1 / 30);
      }
      this.seekCost = performance.now() - started;
    } else if (playback.carried !== this.drawn?.carried) {
      place(from, true);
    }
    this.time = from + seconds;
    if (seconds === 0) return;
    place(this.time, false);
    this.engine.advance(seconds);
    usePlayback.setState({ time: this.time });
  }

  private draw(): string | undefined {
    const { camera, grid, background } = (this.drawn = usePlayback.getState());
    const color = BACKGROUNDS[background] ?? this.engine.preview().background;
    this.engine.clear(color);
    const lens = widened(camera, this.canvas.width / this.canvas.height);
    if (grid) this.drawGrid(lens, color);
    return this.engine.draw(lens);
  }

  private count(now: number, milliseconds: number, still: boolean, error?: string): void {
    const { tally } = this;
    tally.frames++;
    tally.milliseconds += milliseconds;
    if (!still && now - tally.since < 250) return;
    const fps = still ? 0 : (1000 * tally.frames) / (now - tally.since);
    useStatistics.setState(
      { ...this.engine.statistics(), milliseconds: tally.milliseconds / tally.frames, fps, error },
      true,
    );
    this.tally = { since: now, frames: 0, milliseconds: 0 };
  }
}
