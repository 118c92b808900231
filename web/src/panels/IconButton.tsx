import { ActionIcon, Tooltip } from "@mantine/core";
import type { LucideIcon } from "lucide-react";

interface Props {
  label: string;
  icon: LucideIcon;
  onClick: () => void;
  shortcut?: string;
  /** For a button that stays down. */
  pressed?: boolean;
  disabled?: boolean;
  className?: string;
}

export function IconButton({ label, icon: Icon, shortcut, pressed, ...rest }: Props) {
  return (
    <Tooltip label={shortcut ? `${label} (${shortcut})` : label}>
      <ActionIcon aria-label={label} aria-pressed={pressed} {...rest}>
        <Icon />
      </ActionIcon>
    </Tooltip>
  );
}
