import { flushSync } from "react-dom";

/** Runs an edit of the outline, and gives the focus to the item that is then selected. */
export function runAndFocus(act: () => unknown): void {
  flushSync(act);
  document.querySelector<HTMLElement>(".outline [aria-current=true]")?.focus();
}
