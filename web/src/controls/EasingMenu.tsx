/** Offers easings by their shapes. */
import { InputBase, Menu } from "@mantine/core";
import { ChevronDown } from "lucide-react";
import type { KeyboardEvent, ReactElement, ReactNode } from "react";
import { labelOf } from "../model/schema";
import { EASINGS } from "./easing";

const SAMPLES = 48;
/** A family's three forms make a column. */
const FORMS = 3;

function EasingShape({ name }: { name: string }) {
  const ease = EASINGS.get(name);
  const points = Array.from(
    { length: ease ? SAMPLES + 1 : 0 },
    (_, at) => `${at / SAMPLES},${1 - (ease?.(at / SAMPLES) ?? 0)}`,
  );
  return (
    <svg className="easing-shape" viewBox="-0.05 -0.38 1.1 1.76" preserveAspectRatio="none" aria-hidden>
      <path d="M0 0H1M0 1H1" />
      <polyline points={points.join(" ")} />
    </svg>
  );
}

/** The menu's own ↑ and ↓ go through a column. */
function stepSideways(event: KeyboardEvent<HTMLElement>): void {
  const by = { ArrowLeft: -FORMS, ArrowRight: FORMS }[event.key];
  const tiles = [...event.currentTarget.querySelectorAll("button")];
  if (by) tiles[Math.max(0, tiles.findIndex((tile) => tile === event.target) + by)]?.focus();
}

interface Choices {
  names: string[];
  chosen: string;
  isDisabled?: (name: string) => boolean;
  onChoose: (name: string) => void;
}

export function EasingChoices({ names, chosen, isDisabled, onChoose }: Choices) {
  return (
    <div className="easings" onKeyDownCapture={stepSideways}>
      {names.map((name) => {
        const [, form = "", family = name] = /^(in_out|in|out)_(.*)$/.exec(name) ?? [];
        return (
          <Menu.Item
            key={name}
            aria-label={labelOf(name)}
            aria-current={name === chosen}
            data-autofocus={name === chosen || undefined}
            disabled={isDisabled?.(name)}
            onClick={() => onChoose(name)}
          >
            <EasingShape {...{ name }} />
            <small>{form.replace("_", " ")}</small>
            {family}
          </Menu.Item>
        );
      })}
    </div>
  );
}

/** `children` is rendered only while the menu is open. */
export function EasingMenu({ target, children }: { target: ReactElement; children: ReactNode }) {
  return (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>{target}</Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}

/** For a key whose value is an easing's name. */
export function EaseField({ label, ...choices }: Choices & { label: string }) {
  const target = (
    <InputBase
      component="button"
      pointer
      className="ease-field"
      aria-label={label}
      leftSection={<EasingShape name={choices.chosen} />}
      leftSectionWidth={36}
      leftSectionPointerEvents="none"
      rightSection={<ChevronDown />}
      rightSectionPointerEvents="none"
    >
      {choices.chosen}
    </InputBase>
  );
  return (
    <EasingMenu target={target}>
      <EasingChoices {...choices} />
    </EasingMenu>
  );
}
