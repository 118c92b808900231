/** The one menu that a right click or a "…" button opens. Rows have none of their own, since there may be hundreds. */
import { Menu } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { MouseEvent } from "react";
import { flushSync } from "react-dom";
import { create } from "zustand";

export interface MenuEntry {
  label: string;
  icon: LucideIcon;
  shortcut?: string;
  disabled?: boolean;
  run: () => void;
}

const useMenu = create<{
  opened?: { left: number; top: number; groups: MenuEntry[][]; opener: Element | null };
}>(() => ({}));

/** At the pointer for a right click, and otherwise below the element. Lines divide the groups. */
export function openMenu(event: MouseEvent, ...groups: MenuEntry[][]): void {
  event.preventDefault();
  event.stopPropagation();
  const box = event.currentTarget.getBoundingClientRect();
  const [left, top] = event.type === "contextmenu" ? [event.clientX, event.clientY] : [box.left, box.bottom];
  useMenu.setState({ opened: { left, top, groups, opener: document.activeElement } });
}

export function PopupMenu() {
  const opened = useMenu((menu) => menu.opened);
  if (!opened) return null;
  const { left, top, groups, opener } = opened;
  const close = (run?: () => void) => {
    flushSync(() => useMenu.setState({ opened: undefined }));
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    run?.();
  };
  return (
    <Menu
      key={`${left} ${top}`}
      opened
      onClose={close}
      closeOnItemClick={false}
      position="bottom-start"
      offset={2}
      middlewares={{ flip: true, shift: { crossAxis: true, padding: 6 } }}
      returnFocus={false}
    >
      <Menu.Target>
        <div style={{ position: "fixed", left, top }} aria-label="Actions" />
      </Menu.Target>
      <Menu.Dropdown className="popup-menu">
        {groups.flatMap((group, at) => [
          at > 0 && <Menu.Divider key={at} />,
          ...group.map(({ label, icon: Icon, shortcut, disabled, run }) => (
            <Menu.Item
              key={label}
              leftSection={<Icon />}
              rightSection={<kbd aria-hidden>{shortcut}</kbd>}
              disabled={disabled}
              onClick={() => close(run)}
            >
              {label}
            </Menu.Item>
          )),
        ])}
      </Menu.Dropdown>
    </Menu>
  );
}
