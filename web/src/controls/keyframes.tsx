/** What the curve and the gradient share: keys of [t, value] that are picked, dragged, added and removed. */
import { ActionIcon, Menu, Tooltip } from "@mantine/core";
import { ChevronDown, Plus, Trash2 } from "lucide-react";
import {
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type PointerEvent,
  type ReactNode,
} from "react";
import { flushSync } from "react-dom";
import type { Json } from "../model/json";
import { IconButton } from "../panels/IconButton";
import { clamp } from "../view/vector";
import type { Mix } from "./easing";
import { KeyEasing } from "./KeyEasing";
import { NumberField } from "./NumberField";
import { addExactly } from "./numbers";

export type Key<Value> = [number, Value];

export interface KeysProps<Value> {
  label: string;
  keys: Key<Value>[];
  most: number;
  onChange: (keys: Key<Value>[]) => void;
}

interface Behaviour<Value> {
  mix: Mix<Value>;
  /** For an easing that passes its ends. `mix` must then take a share below 0 or above 1. */
  canOvershoot: boolean;
  /** The value at a height in the area, from 0 at its bottom to 1 at its top. */
  atHeight?: (height: number) => Value;
  /** After the up or the down arrow. */
  nudge: (value: Value, steps: number) => Value;
}

export const round = (value: number) => Math.round(value * 100) / 100;

export function useKeys<Value extends Json>(
  { label, keys, most, onChange }: KeysProps<Value>,
  how: Behaviour<Value>,
) {
  // `home` is where the key was when it was picked. It decides the order among keys with the same t.
  const [{ picked, home }, setPicked] = useState({ picked: 0, home: 0 });
  const pick = (at: number) => setPicked({ picked: at, home: at });
  const area = useRef<HTMLDivElement>(null);
  const [dragging, setDragging] = useState(false);
  const pressedAt = useRef<[number, number]>(undefined);
  const index = Math.min(picked, keys.length - 1);
  const [t, value] = keys[index] as Key<Value>;

  /** A key that is dragged or nudged stays between its neighbours. */
  const update = (to: number, changed: Value) =>
    onChange(keys.with(index, [clamp(to, keys[index - 1]?.[0] ?? 0, keys[index + 1]?.[0] ?? 1), changed]));

  /** A typed t is taken as it is, and the key takes its place among the others. */
  const retime = (to: number) => {
    const others = keys.toSpliced(index, 1);
    const [first, last] = [others.filter(([each]) => each < to), others.filter(([each]) => each <= to)];
    const place = clamp(home, first.length, last.length);
    onChange(others.toSpliced(place, 0, [to, value]));
    setPicked({ picked: place, home });
  };

  const changeAndFocus = (changed: Key<Value>[], at: number) => {
    flushSync(() => onChange(changed));
    pick(at);
    area.current?.querySelectorAll("button")[at]?.focus();
  };

  const add = (at: number, given?: Value) => {
    if (keys.length >= most) return false;
    const place = keys.findLastIndex(([each]) => each <= at) + 1;
    const [from, to] = [keys[place - 1] ?? keys[0], keys[place] ?? keys.at(-1)] as [Key<Value>, Key<Value>];
    const between = how.mix(from[1], to[1], (at - from[0]) / (to[0] - from[0] || Infinity));
    changeAndFocus(keys.toSpliced(place, 0, [at, given ?? between]), place);
    return true;
  };

  const remove = () => {
    if (keys.length > 1) changeAndFocus(keys.toSpliced(index, 1), Math.min(index, keys.length - 2));
  };

  const pointed = (event: PointerEvent) => {
    const box = event.currentTarget.getBoundingClientRect();
    const at = round(clamp((event.clientX - box.left) / box.width, 0, 1));
    return [at, how.atHeight?.((box.bottom - event.clientY) / box.height)] as const;
  };

  const areaProps = {
    ref: area,
    // A press on the area would take the focus from the key that it has just added.
    onMouseDown: (event: MouseEvent) => event.preventDefault(),
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      if (event.target instanceof HTMLButtonElement) event.target.focus();
      else if (!add(...pointed(event))) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      pressedAt.current = [event.clientX, event.clientY];
      setDragging(true);
    },
    onPointerMove(event: PointerEvent) {
      if (!dragging) return;
      // A click that only picks a key must not move it.
      const [x, y] = pressedAt.current ?? [Infinity, Infinity];
      if (Math.hypot(event.clientX - x, event.clientY - y) < 3) return;
      pressedAt.current = undefined;
      const [at, height] = pointed(event);
      update(at, height ?? value);
    },
    onLostPointerCapture: () => setDragging(false),
  };

  const press = (event: KeyboardEvent) => {
    const steps = event.shiftKey ? 10 : 1;
    const actions: Record<string, (() => void) | undefined> = {
      ArrowLeft: () => update(addExactly(t, -steps / 100), value),
      ArrowRight: () => update(addExactly(t, steps / 100), value),
      ArrowUp: () => update(t, how.nudge(value, steps)),
      ArrowDown: () => update(t, how.nudge(value, -steps)),
      Delete: remove,
      Backspace: remove,
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  };

  const handleProps = (at: number) => ({
    type: "button" as const,
    className: "handle",
    "aria-label": `${label} key ${at + 1}`,
    "aria-pressed": at === index,
    onPointerDown: () => pick(at),
    onFocus: () => pick(at),
    onKeyDown: press,
  });

  const addBeside = () => {
    const neighbour = keys[index + 1]?.[0] ?? keys[index - 1]?.[0] ?? 1 - Math.round(t);
    add(round((t + neighbour) / 2));
  };

  const toolbar = (
    valueField: ReactNode,
    presets: Record<string, Key<Value>[]>,
    show: (keys: Key<Value>[]) => ReactNode,
  ) => (
    <div className="fields key-tools">
      <NumberField
        label={`${label} t`}
        tag="t"
        value={t}
        limits={{ min: 0, max: 1, whole: false }}
        strict
        onChange={retime}
      />
      {valueField}
      <IconButton label="Add a key" icon={Plus} disabled={keys.length >= most} onClick={addBeside} />
      <IconButton label="Remove the key" icon={Trash2} disabled={keys.length <= 1} onClick={remove} />
      <KeyEasing
        {...{ label, keys, most, index }}
        mix={how.mix}
        canOvershoot={how.canOvershoot}
        onChange={(eased, first) => {
          onChange(eased);
          pick(first);
        }}
      />
      <Menu position="bottom-end">
        <Menu.Target>
          <Tooltip label="Presets">
            <ActionIcon aria-label={`${label} presets`}>
              <ChevronDown />
            </ActionIcon>
          </Tooltip>
        </Menu.Target>
        <Menu.Dropdown>
          {Object.entries(presets).map(([name, preset]) => (
            <Menu.Item key={name} leftSection={show(preset)} onClick={() => onChange(preset)}>
              {name}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </div>
  );

  return {
    value,
    setValue: (changed: Value) => onChange(keys.with(index, [t, changed])),
    dragging,
    areaProps,
    handleProps,
    toolbar,
  };
}
