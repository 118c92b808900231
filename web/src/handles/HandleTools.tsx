/** The buttons that choose what the handles do, and which part of the selected item they are on. */
import { NativeSelect } from "@mantine/core";
import { Move, Rotate3d, Scaling, SquareDashed, type LucideIcon } from "lucide-react";
import { pathText } from "../model/json";
import { IconButton } from "../panels/IconButton";
import type { Mode } from "./gizmo";
import { AT_REST } from "./placement";
import { selectPart, setMode, toggleHandles, useHandles } from "./state";
import { useParts } from "./useParts";

const MODES: { mode: Mode; label: string; shortcut: string; icon: LucideIcon; past: string }[] = [
  { mode: "move", label: "Move handles", shortcut: "W", icon: Move, past: "moved" },
  { mode: "rotate", label: "Rotate handles", shortcut: "E", icon: Rotate3d, past: "rotated" },
  { mode: "scale", label: "Scale handles", shortcut: "T", icon: Scaling, past: "scaled" },
];

export function HandleTools() {
  const shown = useHandles((handles) => handles.shown);
  const current = useHandles((handles) => handles.mode);
  const { parts, active } = useParts(AT_REST);
  const isFixed = active && !active[current] && !(current === "scale" && active.dimensions);
  return (
    <div className="handle-tools" role="group" aria-label="Handle tools">
      <IconButton
        label="Outlines and handles"
        shortcut="Q"
        icon={SquareDashed}
        pressed={shown}
        onClick={toggleHandles}
      />
      {MODES.map(({ mode, label, shortcut, icon }) => (
        <IconButton
          key={mode}
          {...{ label, shortcut, icon }}
          pressed={shown && mode === current}
          onClick={() => setMode(mode)}
        />
      ))}
      {shown && active && parts.length > 1 && (
        <NativeSelect
          aria-label="Part with the handles"
          value={pathText(active.path)}
          data={parts.map(({ path, name }) => ({ value: pathText(path), label: name }))}
          onChange={({ target }) => selectPart((parts[target.selectedIndex] ?? active).path)}
        />
      )}
      {shown && isFixed && <span>Cannot be {MODES.find(({ mode }) => mode === current)?.past}</span>}
    </div>
  );
}
