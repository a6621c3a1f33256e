"use client";

import clsx from "clsx";
import { Check, SunMoon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { ICON_BUTTON } from "../ui/button.tsx";
import { FLOATING, MENU_ITEM, UNDER_BUTTON } from "../ui/card.tsx";
import { applyTheme, parseTheme, THEMES } from "./theme.ts";

export function ThemeMenu() {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger aria-label="Theme" className={ICON_BUTTON}>
        <SunMoon className="size-4" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content align="end" {...UNDER_BUTTON} className={clsx(FLOATING, "w-44 p-1")}>
          <Choices />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** Drawn each time the menu opens, so the document can be the one record of the theme. */
function Choices() {
  return (
    <DropdownMenu.RadioGroup value={parseTheme(document.documentElement.dataset.theme)}>
      {THEMES.map(({ key, label, icon: Icon }) => (
        <DropdownMenu.RadioItem
          key={key}
          value={key}
          onSelect={() => applyTheme(key)}
          className={MENU_ITEM}
        >
          <Icon className="text-muted" /> {label}
          <DropdownMenu.ItemIndicator className="ml-auto">
            <Check />
          </DropdownMenu.ItemIndicator>
        </DropdownMenu.RadioItem>
      ))}
    </DropdownMenu.RadioGroup>
  );
}
