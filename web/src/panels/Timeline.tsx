import { NativeSelect, Slider, Tooltip } from "@mantine/core";
import { ChartNoAxesGantt, Pause, Play, SkipBack, StepForward } from "lucide-react";
import { NumberField } from "../controls/NumberField";
import { lengthOf, usePlayback } from "../view/player";
import { clamp } from "../view/vector";
import { IconButton } from "./IconButton";

const { setState } = usePlayback;
const SPEEDS = [0.1, 0.25, 0.5, 1, 2].map((speed) => ({ value: String(speed), label: `${speed}×` }));
const LENGTHS = { min: 0.1, max: 3600, whole: false };

export const togglePause = () => setState(({ paused }) => ({ paused: !paused }));
export const restart = () => setState({ time: 0 });
export const stepFrames = (frames: number) =>
  setState((now) => ({ paused: true, time: clamp(Math.round(now.time * 60 + frames) / 60, 0, lengthOf(now)) }));

/** Apart from the rest, since it changes in every frame. */
function Scrubber() {
  const time = usePlayback((playback) => playback.time);
  const length = usePlayback(lengthOf);
  return (
    <>
      <Slider
        thumbLabel="Time"
        max={length}
        step={length > 10 ? 0.05 : 0.01}
        value={time}
        onChange={(to) => setState({ time: to, paused: true })}
      />
      <span className="clock">{time.toFixed(2)} /</span>
    </>
  );
}

export function Timeline({ showTracks, toggleTracks }: { showTracks: boolean; toggleTracks: () => void }) {
  const paused = usePlayback((playback) => playback.paused);
  const speed = usePlayback((playback) => playback.speed);
  const length = usePlayback(lengthOf);
  return (
    <div className="timeline" role="group" aria-label="Timeline">
      <IconButton label="Restart" shortcut="R" icon={SkipBack} onClick={restart} />
      <IconButton
        className="play"
        label={paused ? "Play" : "Pause"}
        shortcut="Space"
        icon={paused ? Play : Pause}
        onClick={togglePause}
      />
      <IconButton label="Next frame" shortcut="." icon={StepForward} onClick={() => stepFrames(1)} />
      <Scrubber />
      <Tooltip label="It starts again after this long. Clear the field to follow the effect.">
        <div>
          <NumberField
            label="Length"
            unit="s"
            value={length}
            limits={LENGTHS}
            strict
            onChange={(to) => setState({ length: to })}
            onClear={() => setState({ length: undefined })}
          />
        </div>
      </Tooltip>
      <NativeSelect
        aria-label="Playback speed"
        value={speed}
        data={SPEEDS}
        onChange={({ target }) => setState({ speed: Number(target.value) })}
      />
      <IconButton label="Show the tracks" icon={ChartNoAxesGantt} pressed={showTracks} onClick={toggleTracks} />
    </div>
  );
}
