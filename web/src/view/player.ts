/** Keeps the engine playing what the editor holds, and draws it. */
import { create } from "zustand";
import { CostMeter, useCostView } from "../cost/meter";
import type { Engine } from "../engine/engine";
import { followPoses } from "../handles/state";
import { dependenciesOf } from "../model/dependencies";
import { moveItems, movesBetween } from "../model/itemMoves";
import { valueAt } from "../model/json";
import { locateProblem, type Problem } from "../model/loadError";
import { previewSource, sourceOf } from "../model/preview";
import { useEditor, type Editor } from "../model/store";
import { fitToAspect, type Camera } from "./camera";
import { framesOnDemand, watchSize } from "./frames";
import { createGrid } from "./grid";
import { findEnd, framingCamera, ENDLESS_SECONDS, openingCamera, emitsForever, startTimes } from "./measure";
import { declareParameters, useParameters } from "./parameters";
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
  /** When the effect ends, or else when enough of it has been seen. */
  end: number;
  /** Where the timeline starts again, if the user has chosen. */
  length?: number;
  camera: Camera;
  grid: boolean;
  /** The instance moves in a circle, as a game might move it. */
  circling: boolean;
  /** One of BACKGROUNDS, or else the file's. */
  background: string;
}

export const usePlayback = create<Playback>(() => ({
  paused: false,
  time: 0,
  speed: 1,
  end: ENDLESS_SECONDS,
  camera: { eye: [0, 1, 5], target: [0, 1, 0], up: [0, 1, 0], fov: 45 },
  grid: true,
  circling: false,
  background: "",
}));

export const lengthOf = (playback: Playback) => playback.length ?? Math.max(playback.end, 0.5);

type Statistics = ReturnType<Engine["statistics"]> & { milliseconds: number; fps: number; error?: string };
export const useStatistics = create<Statistics | undefined>(() => undefined);

/** Past this many milliseconds, an edit does not replay the particles that are alive. */
const SLOW_SEEK_MS = 50;
const END_SEARCH_DELAY_MS = 400;

export class Player {
  private loaded?: Editor;
  /** The latest state that loaded. It is what plays. */
  private lastGood?: Editor;
  private starts = [0];
  private drawn?: Playback;
  private given: ReadonlyMap<string, number[]> = new Map();
  private previewText = "";
  /** Of the engine's clock; NaN while it must seek. */
  private time = NaN;
  private seekCost = 0;
  private findEndAt = Infinity;
  private frameTotals = { since: 0, frames: 0, milliseconds: 0 };
  private readonly drawGrid;
  private readonly meter;

  constructor(
    private readonly engine: Engine,
    readonly canvas: HTMLCanvasElement,
  ) {
    this.drawGrid = createGrid(engine.gl);
    this.meter = new CostMeter(engine);
    // A paused view is drawn again only if the playback is not the one that it drew.
    useCostView.subscribe(() => (this.drawn = this.drawn && { ...this.drawn }));
    const wake = framesOnDemand((now, seconds) => this.tick(now, seconds) || this.findEndAt < Infinity);
    for (const store of [useEditor, usePlayback, useParameters, useCostView]) store.subscribe(wake);
    watchSize(canvas, wake);
    // A length that is being typed cuts the time short only once its field is left.
    addEventListener("focusout", wake);
  }

  /** Points the camera as the file asks, or so that it takes in the whole effect. */
  aim(how: "opening" | "framing"): void {
    const aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
    const cameraFor = how === "opening" ? openingCamera : framingCamera;
    this.engine.fitScenery();
    const camera = cameraFor(this.engine, aspect, this.starts);
    this.engine.fitScenery(camera);
    usePlayback.setState({ camera });
    this.time = NaN;
  }

  /** Returns whether the effect is playing. */
  private tick(now: number, seconds: number): boolean {
    if (!this.canvas.isConnected) return false;
    this.follow(useEditor.getState(), now);
    this.followParameters();
    if (now >= this.findEndAt) {
      this.findEndAt = Infinity;
      usePlayback.setState({ end: findEnd(this.engine, this.longest()) ?? this.longest() });
      this.time = NaN;
    }
    const resized = this.fitCanvas();
    const length = lengthOf(usePlayback.getState());
    const isTyping = document.activeElement?.matches(".timeline input");
    if (usePlayback.getState().time > length && !isTyping) usePlayback.setState({ time: length });
    const playback = usePlayback.getState();
    const covered = useEditor.getState().galleryOpen && playback.time > 0;
    const still = playback.paused || covered;
    if (still && !resized && playback === this.drawn && playback.time === this.time) return false;

    const started = performance.now();
    const error = this.meter.measure(!still && seconds > 0, () => {
      this.run(playback, still ? 0 : seconds * playback.speed);
      return this.draw();
    });
    // The frame rate leaves out the rest before this frame.
    if (!still && seconds === 0) this.frameTotals = { since: now, frames: 0, milliseconds: 0 };
    else this.count(now, performance.now() - started, still, error);
    followPoses(this.engine);
    return !still;
  }

  private follow(editor: Editor, now: number): void {
    const { loaded, engine } = this;
    const { project, hidden } = editor;
    if (loaded?.project.text === project.text && loaded.project.files === project.files)
      if (loaded.project.id === project.id && loaded.hidden === hidden) return;
    this.loaded = editor;
    this.meter.reset();
    const opened = loaded?.project.id !== project.id;
    if (opened) engine.play('{"mote": 1}');

    const problem = this.load(editor);
    useEditor.setState({ problem });
    if (opened) usePlayback.setState({ time: 0, paused: false, length: undefined });
    const plays = !problem || problem.missingFile;
    if (plays || opened) this.lastGood = plays ? editor : undefined;
    if (!plays && !opened) {
      if (!this.lastGood || loaded.hidden === hidden) return;
      this.load({
        ...this.lastGood,
        hidden: moveItems(hidden, movesBetween(editor.value, this.lastGood.value)),
      });
    }
    declareParameters(engine.parameters(), opened);
    this.followParameters();
    const effects = this.lastGood ? dependenciesOf(editor.shape, this.lastGood.project).effects.values() : [];
    const values = [...effects].map(({ value }) => value);
    this.starts = startTimes(values);

    const { paused, circling } = usePlayback.getState();
    if (opened || paused || (!circling && this.seekCost < SLOW_SEEK_MS)) this.time = NaN;
    const lasts = values.some(emitsForever);
    if (lasts) usePlayback.setState({ end: this.longest() });
    this.findEndAt = lasts ? Infinity : now + (opened ? 0 : END_SEARCH_DELAY_MS);
    // With no camera of the file's own, the view makes room for a new figure.
    const { camera, hasEye } = engine.preview();
    const figure = !hasEye && valueAt(this.lastGood?.value, ["preview", "figure"]);
    const previewText = !this.lastGood ? "" : JSON.stringify([camera, figure]);
    if (opened || previewText !== this.previewText) this.aim("opening");
    this.previewText = previewText;
  }

  /** While it plays, a new value takes effect as in a game. Otherwise the effect is played again with it. */
  private followParameters(): void {
    const { given } = useParameters.getState();
    if (given === this.given) return;
    this.engine.setParameters(given);
    if (usePlayback.getState().paused || given.size < this.given.size) this.time = NaN;
    this.given = given;
  }

  /** Plays the effect if it can be played, with placeholders for files that are missing. */
  private load({ shape, project, value, broken, hidden }: Editor): Problem | undefined {
    const { engine } = this;
    const own = sourceOf(project);
    const shown = broken ? undefined : previewSource(shape, project, hidden);
    const located = (error?: string) => (error === undefined ? undefined : locateProblem(error, value));
    if (!shown) return located(engine.play(own.text, own.findFile));

    const first = located(engine.check(own.text, own.findFile));
    if (first && !first.cause.includes("no such file")) return first;
    // A missing file stops the loader, and may hide a worse error. That is looked for with no item left out.
    const whole = first && hidden.size > 0 && previewSource(shape, project, new Set());
    const error =
      (whole ? engine.check(whole.text, whole.findFile) : undefined) ?? engine.play(shown.text, shown.findFile);
    return located(error) ?? (first && { ...first, missingFile: true });
  }

  /** The length of the timeline for an effect that does not end. */
  private longest(): number {
    return Math.ceil(((this.starts.at(-1) ?? 0) + ENDLESS_SECONDS / 3) / ENDLESS_SECONDS) * ENDLESS_SECONDS;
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
    if (playback.circling !== this.drawn?.circling) this.engine.setCircling(playback.circling);
    if (from !== this.time) {
      const started = performance.now();
      this.engine.seek(from);
      this.seekCost = performance.now() - started;
    }
    this.time = from + seconds;
    if (seconds === 0) return;
    this.engine.advance(seconds);
    usePlayback.setState({ time: this.time });
  }

  private draw(): string | undefined {
    const { camera, grid, background } = (this.drawn = usePlayback.getState());
    const color = BACKGROUNDS[background] ?? this.engine.preview().background;
    const fitted = fitToAspect(camera, this.canvas.width / this.canvas.height);
    const underlay = grid ? () => this.drawGrid(fitted, color) : undefined;
    return this.engine.draw(fitted, color, { underlay, overdraw: useCostView.getState().overdraw });
  }

  private count(now: number, milliseconds: number, still: boolean, error?: string): void {
    const { frameTotals } = this;
    frameTotals.frames++;
    frameTotals.milliseconds += milliseconds;
    if (!still && now - frameTotals.since < 250) return;
    const fps = still ? 0 : (1000 * frameTotals.frames) / (now - frameTotals.since);
    useStatistics.setState(
      { ...this.engine.statistics(), milliseconds: frameTotals.milliseconds / frameTotals.frames, fps, error },
      true,
    );
    this.meter.publish();
    this.frameTotals = { since: now, frames: 0, milliseconds: 0 };
  }
}
