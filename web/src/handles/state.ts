/** What the view's handles are on, and where the playing effect has put things. Undo leaves this alone. */
import { create } from "zustand";
import type { Engine } from "../engine/engine";
import { pathText, startsWith, type Path } from "../model/json";
import { useEditor, type Editor } from "../model/store";
import { useParameters } from "../view/parameters";
import type { Vector } from "../view/vector";
import type { Mode } from "./gizmo";
import { PLACED_LISTS } from "./itemParts";
import { Keys } from "./part";
import { AT_REST, Placement, type Poses } from "./placement";

/** Of each list, only this many items that are not selected are outlined. */
const MAX_OTHERS = 64;

interface Handles {
  shown: boolean;
  mode: Mode;
  /** The part of the selected item that has the handles. Any other path means the item itself. */
  part: Path;
  poses: Poses;
}

export const useHandles = create<Handles>(() => ({ shown: true, mode: "move", part: [], poses: AT_REST }));

/** A handle that is about to go must not take the focus with it. */
export const leaveHandle = () => document.activeElement?.closest<HTMLElement>(".canvas-host")?.focus();

export function setMode(mode: Mode): void {
  leaveHandle();
  useHandles.setState({ mode, shown: true });
}

export function toggleHandles(): void {
  leaveHandle();
  useHandles.setState(({ shown }) => ({ shown: !shown }));
}

export function selectPart(part: Path): void {
  useEditor.setState(({ selected }) =>
    startsWith(selected, part.slice(0, 2)) ? {} : { selected: part.slice(0, 2) },
  );
  useHandles.setState({ part });
}

const PART_KEYS = [["forces"], ["collision", "colliders"], ["bounds"], ["target"]];

useEditor.subscribe(({ selected, focusedKey }, before) => {
  if (pathText(selected) !== pathText(before.selected)) useHandles.setState({ part: [] });
  // The handles go to the force, collider, bounds or target whose control has the focus.
  else if (focusedKey && focusedKey !== before.focusedKey)
    if (PART_KEYS.some((keys) => startsWith(focusedKey.slice(2), keys)))
      useHandles.setState({ part: focusedKey });
});

/** The items that have an outline, other than the selected one. */
export function otherItems({ value, selected, hidden }: Pick<Editor, "value" | "selected" | "hidden">): Keys[] {
  return Object.keys(PLACED_LISTS)
    .flatMap((list) => new Keys(value).list(list, MAX_OTHERS))
    .filter(({ path }) => pathText(path) !== pathText(selected) && !hidden.has(pathText(path)));
}

let tracked: { value: unknown; parents: number[] } | undefined;
/** The id of the particle that stands for each parent emitter, so that outlines do not jump between them. */
const particleIds = new Map<number, number>();

function parentEmitters(): number[] {
  const { value } = useEditor.getState();
  if (tracked?.value !== value) tracked = { value, parents: new Placement(value, AT_REST).parents() };
  return tracked.parents;
}

/** Call this whenever the engine has drawn. */
export function followPoses(engine: Engine): void {
  const before = useHandles.getState().poses;
  const points = [...useParameters.getState().given].filter(([, value]) => value.length === 3);
  const poses: Poses = {
    instance: engine.instanceSpace(),
    points: { ...engine.scenePoints(), ...(Object.fromEntries(points) as Record<string, Vector>) },
    particles: {},
  };
  for (const emitter of parentEmitters()) {
    const particle = engine.particle(emitter, particleIds.get(emitter) ?? 0);
    if (particle) particleIds.set(emitter, particle.id);
    poses.particles[emitter] = particle?.space;
  }
  if (JSON.stringify(poses) !== JSON.stringify(before)) useHandles.setState({ poses });
}
