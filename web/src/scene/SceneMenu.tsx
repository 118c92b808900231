/** The toolbar's controls for the keys of the effect's `preview` that make its scene. */
import { ActionIcon, NativeSelect, Popover, Slider, Tooltip } from "@mantine/core";
import { PersonStanding } from "lucide-react";
import { create } from "zustand";
import { valueAt } from "../model/json";
import { set, useEditor } from "../model/store";
import { BACKGROUNDS, usePlayback } from "../view/player";
import "./scene.css";

/** Each key's values and what to call them. The first is the default. */
const CHOICES = {
  scene: { auto: "Automatic", none: "None", floor: "Floor", wall: "Floor and wall", courtyard: "Courtyard" },
  figure: {
    none: "None",
    bystander: "Stands beside it",
    wearer: "Stands in it",
    fighter: "Swings a blade",
    target: "Is its target",
  },
  motion: { auto: "Automatic", none: "None", swing: "Swing", circle: "Circle" },
};

const USUAL_BLOOM = 0.6;

const useMenu = create(() => ({ opened: false }));
export const toggleSceneMenu = () => useMenu.setState(({ opened }) => ({ opened: !opened }));

const inPreview = (key: string) => valueAt(useEditor.getState().value, ["preview", key]);
const usePreview = (key: string) => useEditor(({ value }) => valueAt(value, ["preview", key]));

export const toggleBloom = () =>
  set(["preview", "bloom"], Number(inPreview("bloom")) > 0 ? undefined : USUAL_BLOOM);

function Choice({ label, name }: { label: string; name: keyof typeof CHOICES }) {
  const data = Object.entries(CHOICES[name]).map(([value, text]) => ({ value, label: text }));
  const [given, usual] = [usePreview(name), data[0]?.value];
  return (
    <label>
      <span>{label}</span>
      <NativeSelect
        aria-label={`Preview ${label.toLowerCase()}`}
        data={data}
        value={typeof given === "string" ? given : usual}
        onChange={({ target }) => set(["preview", name], target.value === usual ? undefined : target.value)}
      />
    </label>
  );
}

function Amount({ label, name, usual, max }: { label: string; name: string; usual: number; max: number }) {
  const given = usePreview(name);
  const value = typeof given === "number" ? given : usual;
  return (
    <div>
      <span>{label}</span>
      <Slider
        thumbLabel={`Preview ${label.toLowerCase()}`}
        label={null}
        max={max}
        step={0.05}
        value={value}
        onChange={(to) => set(["preview", name], to)}
      />
      <output>{value === 0 && name === "bloom" ? "Off" : value.toFixed(2)}</output>
    </div>
  );
}

export function SceneMenu() {
  const { opened } = useMenu();
  const background = usePlayback((playback) => playback.background);
  return (
    <Popover
      opened={opened}
      onChange={(now) => useMenu.setState({ opened: now })}
      position="bottom-end"
      width={250}
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <Tooltip label="Scene, figure and bloom (G)" disabled={opened}>
          <ActionIcon aria-label="Scene, figure and bloom" onClick={toggleSceneMenu}>
            <PersonStanding />
          </ActionIcon>
        </Tooltip>
      </Popover.Target>
      <Popover.Dropdown className="scene-menu">
        <Choice label="Scenery" name="scene" />
        <Choice label="Figure" name="figure" />
        <Choice label="Motion" name="motion" />
        <Amount label="Daylight" name="daylight" usual={1} max={1} />
        <Amount label="Bloom" name="bloom" usual={0} max={2} />
        <p className="hint">Saved in the file's preview.</p>
        <label>
          <span>Background</span>
          <NativeSelect
            aria-label="Background"
            value={background}
            data={[{ value: "", label: "The file's" }, ...Object.keys(BACKGROUNDS)]}
            onChange={({ target }) => usePlayback.setState({ background: target.value })}
          />
        </label>
      </Popover.Dropdown>
    </Popover>
  );
}
