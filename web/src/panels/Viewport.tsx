import { Camera, Grid3x3, Orbit, Scan, SlidersHorizontal } from "lucide-react";
import { useCallback, useState, type KeyboardEvent, type PointerEvent } from "react";
import { CostButtons, CostPanels } from "../cost/CostPanels";
import { HandleTools } from "../handles/HandleTools";
import { Overlay } from "../handles/Overlay";
import { setAt } from "../model/edits";
import { notify } from "../model/notices";
import { changeValue, useEditor } from "../model/store";
import { SceneMenu } from "../scene/SceneMenu";
import { orbit, pan, type Camera as Pose } from "../view/camera";
import { gridSpacing } from "../view/grid";
import { useParameters } from "../view/parameters";
import { usePlayback, useStatistics, type Player } from "../view/player";
import { Banners } from "./Banners";
import { IconButton } from "./IconButton";
import { Parameters } from "./Parameters";

const updateCamera = (how: (camera: Pose) => Pose) =>
  usePlayback.setState(({ camera }) => ({ camera: how(camera) }));

function drag(event: PointerEvent<HTMLElement>): void {
  if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
  const [x = 0, y = 0] = [event.movementX, event.movementY].map(
    (pixels) => pixels / Math.min(event.currentTarget.clientWidth, event.currentTarget.clientHeight),
  );
  updateCamera((camera) =>
    event.buttons === 1 && !event.shiftKey ? orbit(camera, -4 * x, 4 * y) : pan(camera, -x, y),
  );
}

function press(event: KeyboardEvent): void {
  const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
  const zoom = { "+": 0.9, "=": 0.9, "-": 1 / 0.9 }[event.key];
  if ((!arrow && !zoom) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const [x = 0, y = 0] = arrow ?? [];
  updateCamera((camera) =>
    event.shiftKey && arrow ? pan(camera, x / 20, y / 20) : orbit(camera, x / 10, y / 10, zoom),
  );
}

function saveCamera(): void {
  const { shape, value } = useEditor.getState();
  const { camera } = usePlayback.getState();
  const rounded = (key: "eye" | "target") => camera[key].map((each) => Number(each.toFixed(2)));
  const aimed = setAt(shape, value, ["preview", "eye"], rounded("eye"));
  if (changeValue(setAt(shape, aimed, ["preview", "target"], rounded("target"))))
    notify("The effect now opens with this view.");
}

function Statistics() {
  const now = useStatistics();
  const spacing = usePlayback(({ grid, camera }) => grid && gridSpacing(camera));
  if (!now) return null;
  const lines: [string, string | number | false][] = [
    ["Particles", now.particles],
    ["Billboards", now.billboards > 0 && now.billboards],
    ["Dropped", now.dropped > 0 && now.dropped],
    ["Quads", now.quads],
    ["Draw calls", now.drawCalls],
    ["Cue", now.cue || false],
    ["CPU", `${now.milliseconds.toFixed(1)} ms`],
    ["Frame rate", now.fps > 0 && Math.round(now.fps)],
    ["Grid", spacing && `${Number(spacing.toPrecision(1))} m`],
  ];
  return (
    <dl className="statistics" aria-label="Statistics">
      {lines
        .filter(([, value]) => value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value.toLocaleString("en")}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Viewport({ player }: { player: Player }) {
  const grid = usePlayback((playback) => playback.grid);
  const circling = usePlayback((playback) => playback.circling);
  const hasParameters = useParameters(({ declared }) => declared.length > 0);
  const [showParameters, setShowParameters] = useState(false);
  const mount = useCallback((element: HTMLElement | null) => element?.append(player.canvas), [player]);
  return (
    <div className="viewport">
      <div
        ref={mount}
        className="canvas-host"
        role="application"
        aria-label="View. The arrow keys orbit, and plus and minus zoom."
        tabIndex={0}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onWheel={({ deltaY }) => updateCamera((camera) => orbit(camera, 0, 0, Math.exp(deltaY / 800)))}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={press}
      >
        <Overlay />
      </div>
      <Statistics />
      <div className="tools">
        {hasParameters && (
          <IconButton
            label="Try the parameters"
            icon={SlidersHorizontal}
            pressed={showParameters}
            onClick={() => setShowParameters(!showParameters)}
          />
        )}
        <IconButton label="Frame the effect" shortcut="F" icon={Scan} onClick={() => player.aim("framing")} />
        <IconButton label="Keep this view in the file" icon={Camera} onClick={saveCamera} />
        <IconButton
          label="Ground grid"
          icon={Grid3x3}
          pressed={grid}
          onClick={() => usePlayback.setState({ grid: !grid })}
        />
        <IconButton
          label="Move the effect in a circle"
          icon={Orbit}
          pressed={circling}
          onClick={() => usePlayback.setState({ circling: !circling })}
        />
        <CostButtons />
        <SceneMenu />
      </div>
      <CostPanels />
      {hasParameters && showParameters && <Parameters />}
      <HandleTools />
      <Banners />
    </div>
  );
}
