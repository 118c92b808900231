/** The easing presets of a curve or a gradient. */
import { ActionIcon, Menu, Tooltip } from "@mantine/core";
import { Spline } from "lucide-react";
import type { Json } from "../model/json";
import { EASINGS, overshoots, runAt, withEasing, type Mix } from "./easing";
import { EasingChoices, EasingMenu } from "./EasingMenu";
import type { Key, KeysProps } from "./keyframes";

interface Props<Value> extends Omit<KeysProps<Value>, "onChange"> {
  /** The selected key. */
  index: number;
  mix: Mix<Value>;
  /** A value may pass those at the two ends. */
  canOvershoot: boolean;
  /** `first` is the key at which the easing starts. */
  onChange: (keys: Key<Value>[], first: number) => void;
}

function Choices<Value extends Json>({ keys, most, index, mix, canOvershoot, onChange }: Props<Value>) {
  const run = runAt(keys, index, mix);
  return (
    <>
      <Menu.Label>
        Ease from t = {keys[run.first]?.[0]} to t = {keys[run.last]?.[0]}
      </Menu.Label>
      <EasingChoices
        names={[...EASINGS.keys()].filter((name) => canOvershoot || !overshoots(name))}
        chosen={run.name}
        isDisabled={(name) => withEasing(keys, run, name, mix).length > most}
        onChoose={(name) => onChange(withEasing(keys, run, name, mix), run.first)}
      />
    </>
  );
}

export function KeyEasing<Value extends Json>(props: Props<Value>) {
  const target = (
    <Tooltip label="Ease from this key to the next">
      <ActionIcon aria-label={`${props.label} easing`} disabled={props.keys.length < 2}>
        <Spline />
      </ActionIcon>
    </Tooltip>
  );
  return <EasingMenu target={target}>{props.keys.length > 1 && <Choices {...props} />}</EasingMenu>;
}
