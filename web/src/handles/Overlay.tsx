/** Outlines and handles, as SVG over the view's canvas. They are elements, so they can take the focus. */
import { useElementSize } from "@mantine/hooks";
import { useMemo, useState, type KeyboardEvent, type PointerEvent } from "react";
import { pathText } from "../model/json";
import { useEditor } from "../model/store";
import { usePlayback } from "../view/player";
import { dragHandle, onClickWithoutDrag } from "./drag";
import { applyNudge } from "./editing";
import { handlesOf, type Handle } from "./gizmo";
import { partsOf } from "./itemParts";
import type { Part } from "./part";
import { Placement } from "./placement";
import { Projection, type Pixel } from "./projection";
import { RADIANS, toWorld } from "./space";
import { leaveHandle, otherItems, selectPart, useHandles } from "./state";
import { useParts } from "./useParts";
import { mapLines } from "./wireframe";
import "./handles.css";

const MAX_FAINT_PARTS = 256;

const ARROW_STEPS: Record<string, number | undefined> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
};

/** Each kind of handle's grip, around its own centre. An arrowhead points along +X. */
const GRIPS: Record<Handle["kind"], string> = {
  arrow: "M8 0L-6 5.5L-6-5.5Z",
  plane: "",
  free: "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  ring: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  dot: "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  scale: "M-6-6h12v12h-12Z",
};

const translate = ([x, y]: Pixel) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

function showControls({ path }: Part): void {
  document
    .querySelector(`.group[data-path="${CSS.escape(pathText(path))}"]`)
    ?.scrollIntoView({ block: "nearest" });
}

interface OutlineProps {
  part: Part;
  view: Projection;
  emphasis: "active" | "selected" | "other";
}

function Outline({ part, view, emphasis }: OutlineProps) {
  const lines = view.pathOf(mapLines(part.outline, (point) => toWorld(part.space, point)));
  const origin = toWorld(part.space, part.origin);
  const select = () => {
    selectPart(emphasis === "other" ? part.path.slice(0, 2) : part.path);
    if (emphasis !== "other") showControls(part);
  };
  return (
    <g
      className="wire"
      data-part={pathText(part.path)}
      data-kind={part.kind}
      data-emphasis={emphasis}
      onPointerDown={({ nativeEvent }) => onClickWithoutDrag(nativeEvent, select)}
    >
      {lines && <path className="casing" d={lines} />}
      {lines && <path className="line" d={lines} />}
      {lines && <path className="hit" d={lines} />}
      {part.marked && view.isInFront(origin) && (
        <g transform={translate(view.project(origin))}>
          <path className="marker" d="M0-5L5 0L0 5L-5 0Z" />
          <circle className="hit" r={8} />
        </g>
      )}
    </g>
  );
}

function Gizmo({ part, view }: { part: Part; view: Projection }) {
  const mode = useHandles((handles) => handles.mode);
  const [held, setHeld] = useState<{ name: string; text: string }>();
  const handles = handlesOf(part, mode, view);
  const centre = view.project(toWorld(part.space, part.origin));

  function press(handle: Handle, event: PointerEvent<SVGGElement>): void {
    const { ownerSVGElement: svg } = event.currentTarget;
    if (event.button !== 0 || !svg) return;
    event.stopPropagation();
    // A field writes what was typed as it loses the focus, which must come before the drag.
    event.currentTarget.focus({ preventScroll: true, focusVisible: false });
    const { value } = useEditor.getState();
    const spaceNow = () => {
      const placement = new Placement(value, useHandles.getState().poses);
      const parts = partsOf(placement.effect.at(...part.path.slice(0, 2)), placement, 1);
      return JSON.stringify(parts.find(({ path }) => pathText(path) === pathText(part.path))?.space);
    };
    const space = spaceNow();
    dragHandle({
      handle,
      press: event.nativeEvent,
      view: svg,
      hasMoved: () => spaceNow() !== space,
      report: (text) => setHeld(text === undefined ? undefined : { name: handle.name, text }),
    });
  }

  function nudge({ name, nudge: byKey }: Handle, event: KeyboardEvent): void {
    if (event.key === "Escape" && !held) leaveHandle();
    const steps = ARROW_STEPS[event.key];
    if (!steps || !byKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const { edits } = byKey(event.shiftKey ? 10 * steps : steps, event.ctrlKey || event.metaKey);
    applyNudge(edits, `${pathText(part.path)} ${name}`);
  }

  const heldGrip = handles.find(({ name }) => name === held?.name)?.grip ?? centre;
  return (
    <g className="gizmo" data-dragging={held && ""}>
      {handles.map((handle) => {
        const { name, kind, grip } = handle;
        const lines = view.pathOf(handle.lines);
        const angle = kind === "arrow" ? Math.atan2(grip[1] - centre[1], grip[0] - centre[0]) / RADIANS : 0;
        return (
          <g
            key={name}
            role="button"
            aria-roledescription="handle"
            aria-label={`${name} handle`}
            tabIndex={handle.nudge ? 0 : -1}
            data-kind={kind}
            data-axis={handle.axis}
            data-edge-on={handle.edgeOn ? "" : undefined}
            data-held={held?.name === name ? "" : undefined}
            onPointerDown={(event) => press(handle, event)}
            onKeyDown={(event) => nudge(handle, event)}
          >
            <path className="casing" d={lines} />
            <path className="line" d={lines} />
            <path className="hit" d={lines} />
            <g transform={`${translate(grip)} rotate(${angle.toFixed(1)})`}>
              <path className="grip" d={GRIPS[kind]} />
              <circle className="hit" r={9} />
              {kind !== "plane" && kind !== "free" && !held && (
                <text x={12} y={-10} transform={`rotate(${(-angle).toFixed(1)})`}>
                  {name}
                </text>
              )}
            </g>
          </g>
        );
      })}
      {held && (
        <text className="value" transform={translate(heldGrip)} x={14} y={-14}>
          {held.text}
        </text>
      )}
    </g>
  );
}

function Contents({ width, height }: { width: number; height: number }) {
  const camera = usePlayback((playback) => playback.camera);
  const selected = useEditor((editor) => editor.selected);
  const hidden = useEditor((editor) => editor.hidden);
  const broken = useEditor((editor) => editor.broken);
  const { placement, reach, parts, active } = useParts(useHandles((handles) => handles.poses));
  const view = new Projection(camera, width, height);
  const others = useMemo(
    () =>
      otherItems({ value: placement.effect.root, selected, hidden })
        .flatMap((item) => partsOf(item, placement, reach))
        .filter(({ kind, path }) => kind === "item" || (kind !== "velocity" && path.at(-2) !== "shape"))
        .slice(0, MAX_FAINT_PARTS),
    [placement, reach, selected, hidden],
  );
  const outline = (part: Part, emphasis: OutlineProps["emphasis"]) => (
    <Outline key={pathText(part.path)} {...{ part, view, emphasis }} />
  );
  const isActive = (part: Part) => part === active || (active?.kind === "item" && part.kind === "shape");
  return (
    <>
      {others.map((part) => outline(part, "other"))}
      {parts.toReversed().map((part) => outline(part, isActive(part) ? "active" : "selected"))}
      {active && !broken && <Gizmo part={active} view={view} />}
    </>
  );
}

export function Overlay() {
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const shown = useHandles((handles) => handles.shown);
  return (
    <div ref={ref} className="handles">
      <svg role="group" aria-label="Handles. The arrow keys move the one that has the focus.">
        {shown && width > 0 && height > 0 && <Contents {...{ width, height }} />}
      </svg>
    </div>
  );
}
