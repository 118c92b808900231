/** The effect's cues, as flags. */
import { listAt } from "../../model/emitters/keys";
import { moveCue } from "../../model/emitters/retiming";
import { numberOr } from "../../model/emitters/timing";
import { setAt } from "../../model/edits";
import { itemName } from "../../model/itemName";
import { asList, asObject, startsWith } from "../../model/json";
import { useEditor } from "../../model/store";
import { applyEdit, Grip } from "./Grip";
import { Repeats } from "./Repeats";
import { secondsText, xOf, type Scale } from "./scale";

const MAX_FLAG_WIDTH = 120;

export function CueLane({ scale, moments }: { scale: Scale; moments: () => number[] }) {
  const root = useEditor((editor) => editor.shape);
  const cues = asList(useEditor((editor) => editor.value.cues));
  const selected = useEditor((editor) => editor.selected);
  const times = cues.map((cue) => numberOr(asObject(cue).time, 0));
  const sorted = times.toSorted((a, b) => a - b);
  return (
    <div className="lane">
      {cues.map((cue, index) => {
        const path = ["cues", index];
        const [time = 0, interval] = [times[index], numberOr(asObject(cue).interval, 0)];
        const name = itemName(listAt(root, path).shape, cue, index);
        const select = () => useEditor.setState({ selected: path, focusedKey: undefined });
        const room = ((sorted.find((each) => each > time) ?? Infinity) - time) * scale.pixelsPerSecond;
        return (
          <div key={index} className="clip" data-selected={startsWith(selected, path) || undefined}>
            {interval > 0 && <Repeats {...{ scale, time, interval }} until={Infinity} />}
            <Grip
              track={{ scale, moments, select, isSelected: true }}
              label={`${name} cue`}
              className="cue"
              style={{ left: xOf(scale, time), maxWidth: Math.min(room - 1, MAX_FLAG_WIDTH) }}
              time={time}
              reading={`${name} at ${secondsText(time)}`}
              edit={(shape, effect, to) => moveCue(shape, effect, index, to)}
              remove={() => applyEdit((shape, effect) => setAt(shape, effect, path, undefined))}
            >
              <span>{name}</span>
            </Grip>
          </div>
        );
      })}
    </div>
  );
}
