/** An emitter's bars: one for its own rate and bursts, and one for each sub-emitter that triggers it. */
import { DiamondPlus, Infinity as Endless, Repeat, Trash2 } from "lucide-react";
import type { MouseEvent } from "react";
import type { TreeNode } from "../../model/emitters/hierarchy";
import { unless, withKeys } from "../../model/emitters/keys";
import {
  addBurst,
  canMove,
  canResize,
  moveBurst,
  moveClip,
  removeBurst,
  setEnd,
  setLifetime,
  setStart,
} from "../../model/emitters/retiming";
import { lastTimeOf, timingOf, type Clip, type Timing } from "../../model/emitters/timing";
import { valueAt, type JsonObject } from "../../model/json";
import { openMenu, type MenuEntry } from "../PopupMenu";
import { applyEdit, Grip, type TrackContext } from "./Grip";
import { Repeats } from "./Repeats";
import { MARGIN, secondsText, snap, spanStyle, useSnapping, xOf } from "./scale";

/** The rest are in the JSON. */
const MAX_MARKERS = 128;
/** How many of a burst's repeats are marked again in the later runs of a loop. */
const MAX_LOOPED_REPEATS = 16;

/** A child of several parents shows each one's clips under that parent. */
const clipsOf = (effect: JsonObject, { index, parent, isAlias }: TreeNode) =>
  timingOf(effect, index).clips.filter((clip) => (clip.on === "own" ? !isAlias : clip.parent === parent));

export function addBurstAt(effect: JsonObject, node: TreeNode, time: number): void {
  const [clip] = clipsOf(effect, node);
  if (clip) applyEdit((shape) => addBurst(shape, effect, clip, time));
}

/** The last birth that the tail follows. For a loop, that is in its first run. */
function tailStart({ loops, isContinuous, end, bursts, lastBirth }: Clip): number {
  if (!loops) return lastBirth;
  return isContinuous ? end : Math.max(...bursts.filter(({ isLate }) => !isLate).map(lastTimeOf));
}

interface ClipProps {
  track: TrackContext;
  effect: JsonObject;
  clip: Clip;
  timing: Timing;
  name: string;
  showMenu: (event: MouseEvent, ...more: MenuEntry[]) => void;
}

function ClipBar({ track, effect, clip, timing, name, showMenu }: ClipProps) {
  const { scale } = track;
  const { on, start, end, origin, loops, bursts } = clip;
  const emits = clip.firstBirth < Infinity;
  const tailFrom = tailStart(clip);
  const tailTo = Math.min(tailFrom + timing.longestLife, timing.lastDeath);
  const isEndless = end === Infinity;
  const resizes = canResize(effect, clip);
  const fixed = { collision: "At each collision", death: "At the parent's death" }[on as string];
  const delay = fixed ?? (emits ? `Delay ${secondsText(start - origin)}` : "Emits nothing");
  const period = end - start;
  const whole = spanStyle(scale, start, emits ? Math.max(end, clip.lastBirth, tailTo) : end);
  return (
    <div className="clip" data-on={on} data-silent={!emits || undefined}>
      {start > origin && on !== "own" && <div className="wait" style={spanStyle(scale, origin, start)} />}
      {emits && tailFrom < Infinity && (
        <div
          className="tail"
          data-endless={tailTo === Infinity || undefined}
          style={spanStyle(scale, tailFrom, tailTo)}
        />
      )}
      {clip.lastBirth > end && (
        <div
          className="again"
          data-loops={loops || undefined}
          style={{
            ...spanStyle(scale, end, clip.lastBirth),
            ...(loops && {
              backgroundSize: `${Math.max(period * scale.pixelsPerSecond, 4)}px 100%`,
              backgroundPositionX: Math.min(end, 0) * scale.pixelsPerSecond,
            }),
          }}
        />
      )}
      {(end > start || !emits) && (
        <div
          className="bar"
          data-continuous={clip.isContinuous || undefined}
          style={spanStyle(scale, start, end)}
        >
          {isEndless && <Endless />}
          {loops && <Repeat />}
        </div>
      )}
      {bursts.slice(0, MAX_MARKERS).map((burst, at) => (
        <div key={at}>
          {burst.repeats > 0 && <Repeats {...{ scale, ...burst }} until={lastTimeOf(burst)} />}
          {loops &&
            !burst.isLate &&
            Array.from({ length: Math.min(burst.repeats + 1, MAX_LOOPED_REPEATS) }, (_, repeat) => (
              <Repeats
                key={repeat}
                scale={scale}
                time={burst.time + repeat * burst.interval}
                interval={period}
                until={Infinity}
              />
            ))}
        </div>
      ))}
      <Grip
        {...{ track }}
        label={`${name} delay`}
        className="whole"
        style={{ ...whole, minWidth: MARGIN }}
        time={start}
        reading={delay}
        edit={canMove(clip) ? (shape, now, time) => moveClip(shape, now, clip, time) : undefined}
      />
      {resizes && (
        <>
          <Grip
            {...{ track }}
            label={`${name} start`}
            className="edge start"
            style={{ left: xOf(scale, start) }}
            time={start}
            reading={delay}
            edit={(shape, now, time) => setStart(shape, now, clip, time)}
          />
          <Grip
            {...{ track }}
            label={`${name} end`}
            className="edge end"
            style={{ left: xOf(scale, end) }}
            time={isEndless ? scale.seconds : end}
            reading={isEndless ? "Emits for ever" : `Duration ${secondsText(period)}`}
            edit={(shape, now, time) =>
              setEnd(shape, now, clip, isEndless && time >= scale.seconds ? Infinity : time)
            }
            remove={() => applyEdit((shape, now) => setEnd(shape, now, clip, Infinity))}
          />
        </>
      )}
      {bursts.slice(0, MAX_MARKERS).map(({ time, count, repeats, isLate }, at) => {
        const remove = () => applyEdit((shape, now) => removeBurst(shape, now, clip, at));
        const when = fixed ? "the parent's death" : secondsText(time - (on === "own" ? start : origin));
        return (
          <Grip
            key={at}
            {...{ track, time, remove }}
            label={`${name} burst ${at + 1}`}
            className={isLate ? "burst late" : "burst"}
            style={{ left: xOf(scale, time) }}
            reading={
              isLate ? "Too late: it never happens" : `${count}${repeats ? ` × ${repeats + 1}` : ""} at ${when}`
            }
            edit={canMove(clip) ? (shape, now, to) => moveBurst(shape, now, clip, at, to) : undefined}
            onContextMenu={(event) =>
              showMenu(event, { label: "Delete the burst", icon: Trash2, shortcut: "Del", run: remove })
            }
          />
        );
      })}
    </div>
  );
}

interface Props {
  track: TrackContext;
  effect: JsonObject;
  node: TreeNode;
  name: string;
}

export function EmitterLane({ track, effect, node, name }: Props) {
  const { scale } = track;
  const timing = timingOf(effect, node.index);
  const clips = clipsOf(effect, node);
  const lastBirth = Math.max(...clips.map(tailStart));
  const death = lastBirth + timing.longestLife;
  const hasLifetime = valueAt(effect, ["emitters", node.index, "lifetime"]) !== undefined;

  const timeAt = (event: MouseEvent) => {
    const left = event.currentTarget.closest(".lane")?.getBoundingClientRect().left ?? 0;
    const time = (event.clientX - left - MARGIN) / scale.pixelsPerSecond;
    return useSnapping.getState().snaps ? snap(scale, time, track.moments()).time : Number(time.toFixed(3));
  };
  const showMenu = (event: MouseEvent, ...more: MenuEntry[]) => {
    const [clip] = clips;
    if (!clip) return;
    const time = timeAt(event);
    const hasEnd = canResize(effect, clip) && clip.end < clip.latest;
    const loop = unless(false, !clip.loops);
    openMenu(event, [
      { label: "Add a burst here", icon: DiamondPlus, run: () => addBurstAt(effect, node, time) },
      {
        label: clip.loops ? "Do not loop" : "Loop",
        icon: Repeat,
        disabled: clip.on !== "own" || (clip.isContinuous && !hasEnd),
        run() {
          // Bursts alone have no duration, so they repeat once their particles have gone.
          const duration = hasEnd
            ? {}
            : { duration: Number(((death < Infinity ? death : clip.end + 1) - clip.start).toFixed(3)) };
          applyEdit((shape, now) => withKeys(shape, now, clip.path, { ...(loop && duration), loop }));
        },
      },
      {
        label: clip.on === "own" ? "Emit for ever" : "Emit until the parent dies",
        icon: Endless,
        disabled: !hasEnd || !clip.isContinuous,
        run: () => applyEdit((shape, now) => setEnd(shape, now, clip, Infinity)),
      },
      ...more,
    ]);
  };
  return (
    <div
      className="lane"
      onContextMenu={showMenu}
      onDoubleClick={(event) => {
        if (!(event.target as Element).closest(".burst, .edge")) addBurstAt(effect, node, timeAt(event));
      }}
    >
      {clips.map((clip, at) => (
        <ClipBar
          key={at}
          {...{ track, effect, clip, timing, showMenu }}
          name={at > 0 ? `${name} (${at + 1})` : name}
        />
      ))}
      {hasLifetime && Number.isFinite(death) && (
        <Grip
          {...{ track }}
          label={`${name} lifetime`}
          className="edge life"
          style={{ left: xOf(scale, death) }}
          time={death}
          reading={`Lifetime ${secondsText(timing.longestLife)}`}
          edit={(shape, now, time) => setLifetime(shape, now, node.index, time - lastBirth)}
        />
      )}
    </div>
  );
}
