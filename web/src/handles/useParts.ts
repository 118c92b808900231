import { useMemo } from "react";
import { startsWith } from "../model/json";
import { useEditor } from "../model/store";
import { gridSpacing } from "../view/grid";
import { usePlayback } from "../view/player";
import { partsOf } from "./itemParts";
import { Placement, type Poses } from "./placement";
import { useHandles } from "./state";

/** The parts of the selected item, and the one of them that has the handles. */
export function useParts(poses: Poses) {
  const value = useEditor((editor) => editor.value);
  const selected = useEditor((editor) => editor.selected);
  const chosen = useHandles((handles) => handles.part);
  const reach = usePlayback(({ camera }) => gridSpacing(camera));
  const placement = useMemo(() => new Placement(value, poses), [value, poses]);
  const parts = useMemo(
    () => partsOf(placement.effect.at(...selected), placement, reach),
    [placement, selected, reach],
  );
  const active = parts.findLast(({ path }) => startsWith(chosen, path)) ?? parts[0];
  return { placement, reach, parts, active };
}
