/** A track for each emitter, in the tree's order, and one for the cues. Only the tracks in sight are in the page. */
import { useVirtualizer } from "@tanstack/react-virtual";
import { DiamondPlus, Magnet, MoveHorizontal, ZoomIn, ZoomOut } from "lucide-react";
import { useEffect, useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { isFolded, selectedEmitter, selectEmitter, useFolding } from "../../model/emitters/folding";
import { hierarchyOf, reachable, visibleRows, type TreeNode } from "../../model/emitters/hierarchy";
import { emitterName } from "../../model/emitters/keys";
import { asList, pathText } from "../../model/json";
import { useEditor } from "../../model/store";
import { usePlayback } from "../../view/player";
import { IconButton } from "../IconButton";
import { FoldArrow, indentFor } from "../tree/EmitterRow";
import { CueLane } from "./CueLane";
import { addBurstAt, EmitterLane } from "./EmitterLane";
import { focusSelectedTrack, useDrag } from "./Grip";
import { Overlay, Ruler } from "./Ruler";
import { MARGIN, momentsOf, NAME_WIDTH, ROW_HEIGHT, useSnapping } from "./scale";
import { useZoom } from "./zoom";

const RULER_HEIGHT = 26;
const ZOOM_STEP = 1.5;

export function Tracks() {
  const shape = useEditor((editor) => editor.shape);
  const effect = useEditor((editor) => editor.value);
  const hidden = useEditor((editor) => editor.hidden);
  const broken = useEditor((editor) => editor.broken);
  const selected = useEditor(selectedEmitter);
  const folded = useFolding((folding) => folding.folded);
  const snaps = useSnapping((snapping) => snapping.snaps);
  const isDragging = useDrag(({ drag }) => drag !== undefined);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const { scale, zoom, fit } = useZoom(scroller, effect);
  const hierarchy = hierarchyOf(effect);
  const rows = visibleRows(hierarchy.roots, (node) => isFolded(folded, node));
  const hasCues = asList(effect.cues).length > 0;
  const headHeight = RULER_HEIGHT + (hasCues ? ROW_HEIGHT : 0);
  const indent = indentFor(rows, 48);
  // Of the selected emitter's tracks, the one that was chosen.
  const [chosenId, setChosenId] = useState("");
  const own = rows.filter(({ index }) => index === selected);
  const current = own.find(({ id }) => id === chosenId) ?? own[0];
  const currentAt = current ? rows.indexOf(current) : -1;
  const choose = (node: TreeNode) => {
    setChosenId(node.id);
    selectEmitter(node.index);
  };

  // eslint-disable-next-line react-hooks/incompatible-library -- The build does not use React's compiler.
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT,
    scrollMargin: headHeight,
    scrollPaddingStart: headHeight,
    overscan: 3,
  });
  useEffect(() => {
    if (currentAt >= 0) virtualizer.scrollToIndex(currentAt);
  }, [virtualizer, currentAt]);
  const inSight = virtualizer.getVirtualItems().map(({ index }) => index);
  const shown = [...new Set([...inSight, currentAt])].sort((a, b) => a - b);
  const emittersInSight = inSight.flatMap((at) => rows[at]?.index ?? []);

  const burstAtPlayhead = () =>
    current && addBurstAt(effect, current, Number(usePlayback.getState().time.toFixed(2)));
  const step = (by: number) => {
    const next = rows[currentAt + by];
    if (!next) return;
    flushSync(() => choose(next));
    focusSelectedTrack();
  };
  const press = (event: KeyboardEvent) => {
    const actions: Record<string, (() => unknown) | undefined> = {
      ArrowUp: () => step(-1),
      ArrowDown: () => step(1),
      i: burstAtPlayhead,
      "+": () => zoom(ZOOM_STEP),
      "=": () => zoom(ZOOM_STEP),
      "-": () => zoom(1 / ZOOM_STEP),
      "0": fit,
    };
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
    if (action) event.preventDefault();
    action?.();
  };

  const trackOf = (node: TreeNode, at: number) => {
    const name = emitterName(shape, effect, node.index);
    const moments = () => {
      const moving = reachable(hierarchy.children, node.index);
      return momentsOf(
        effect,
        emittersInSight.filter((index) => !moving.has(index)),
        true,
      );
    };
    const track = { scale, moments, isSelected: node === current, select: () => choose(node) };
    return (
      <div
        key={node.id}
        className="track"
        role="group"
        aria-label={`${name} track`}
        style={{ top: at * ROW_HEIGHT }}
        data-selected={track.isSelected || undefined}
        data-alias={node.isAlias || undefined}
        data-hidden={hidden.has(pathText(["emitters", node.index])) || undefined}
        onPointerDown={track.select}
      >
        <div className="track-name" style={{ paddingLeft: 4 + node.level * indent }}>
          <FoldArrow node={node} folded={isFolded(folded, node)} />
          <span title={name}>{name}</span>
        </div>
        <EmitterLane {...{ track, effect, node, name }} />
      </div>
    );
  };

  const sizes = {
    width: Math.floor(NAME_WIDTH + 2 * MARGIN + scale.seconds * scale.pixelsPerSecond),
    "--name-width": `${NAME_WIDTH}px`,
    "--margin": `${MARGIN}px`,
    "--major": `${scale.major * scale.pixelsPerSecond}px`,
  };
  return (
    <section
      ref={setScroller}
      className="tracks"
      aria-label="Tracks"
      tabIndex={-1}
      inert={broken}
      style={{ scrollPadding: `${headHeight}px ${MARGIN}px 0 ${NAME_WIDTH + MARGIN}px` }}
      data-dragging={isDragging || undefined}
      onKeyDown={press}
    >
      <div className="sheet" style={sizes}>
        <div className="track-head">
          <div className="track" style={{ height: RULER_HEIGHT }}>
            <div className="track-name track-tools">
              <IconButton
                label="Add a burst at the playhead"
                shortcut="I"
                icon={DiamondPlus}
                disabled={!current}
                onClick={burstAtPlayhead}
              />
              <IconButton
                label="Snap"
                shortcut="hold Ctrl for the opposite"
                icon={Magnet}
                pressed={snaps}
                onClick={() => useSnapping.setState({ snaps: !snaps })}
              />
              <IconButton label="Zoom out" shortcut="-" icon={ZoomOut} onClick={() => zoom(1 / ZOOM_STEP)} />
              <IconButton label="Zoom in" shortcut="+" icon={ZoomIn} onClick={() => zoom(ZOOM_STEP)} />
              <IconButton label="Fit the timeline" shortcut="0" icon={MoveHorizontal} onClick={fit} />
            </div>
            <Ruler scale={scale} />
          </div>
          {hasCues && (
            <div className="track cues" role="group" aria-label="Cue track">
              <div className="track-name">Cues</div>
              <CueLane scale={scale} moments={() => momentsOf(effect, emittersInSight, false)} />
            </div>
          )}
        </div>
        <div className="track-list" style={{ minHeight: rows.length * ROW_HEIGHT }}>
          <div className="track-name" />
          {shown.map((at) => rows[at] && trackOf(rows[at], at))}
          <Overlay scale={scale} />
        </div>
      </div>
    </section>
  );
}
