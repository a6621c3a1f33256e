"use client";

import { hasDraft } from "./has-draft.ts";
import { useShortcut } from "./use-shortcut.ts";

/**
 * `j` and `k` move the focus over whatever is marked `data-step`, so Enter needs no code. Esc leaves
 * a field, or else follows the link marked `data-parent`, unless that would lose a draft.
 */
export function PageKeys() {
  useShortcut("j", () => step(1));
  useShortcut("k", () => step(-1));
  useShortcut("escape", leave, { enableOnFormTags: true });
  return null;
}

function step(by: 1 | -1): void {
  const stops = [...document.querySelectorAll<HTMLElement>("main [data-step]")];
  const index = stops.findIndex((stop) => stop.matches(":focus"));
  stops[index < 0 ? 0 : index + by]?.focus({ focusVisible: true });
}

function leave(): void {
  const field = document.querySelector<HTMLElement>(":is(input, textarea):focus");
  if (field) field.blur();
  else if (!hasDraft()) document.querySelector<HTMLElement>("main [data-parent]")?.click();
}
