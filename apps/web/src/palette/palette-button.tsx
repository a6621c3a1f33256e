"use client";

import clsx from "clsx";
import { Search } from "lucide-react";
import { useState } from "react";
import { useShortcut } from "../keyboard/use-shortcut.ts";
import { BUTTON } from "../ui/button.tsx";
import { Kbd } from "../ui/kbd.tsx";
import { Progress } from "../ui/progress.tsx";
import { useIsHydrated } from "../ui/use-is-hydrated.ts";
import { useNavigate } from "../url/use-navigate.ts";
import type { Place } from "./commands.ts";
import { Palette } from "./palette.tsx";

export function PaletteButton(place: Place) {
  const { pending, open } = useNavigate();
  const [isOpen, setOpen] = useState(false);
  const isMac = useIsHydrated() && navigator.userAgent.includes("Mac");

  function search() {
    const box = document.querySelector<HTMLInputElement>("main input[type=search]");
    if (box) box.select();
    else setOpen(true);
  }

  useShortcut("mod+k", () => setOpen(!isOpen), {
    enableOnFormTags: true,
    ignoreEventWhen: undefined,
  });
  // Many keyboards need Shift for a slash.
  useShortcut("/", search, { ignoreModifiers: true });

  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
        className={clsx(BUTTON, "font-normal text-muted max-sm:border-0 sm:w-48 sm:pr-1.5")}
      >
        <Search />
        <span className="max-sm:sr-only">Go to…</span>
        <Kbd className="ml-auto max-sm:hidden">{isMac ? "⌘K" : "Ctrl K"}</Kbd>
      </button>
      {isOpen && <Palette place={place} onOpen={open} onClose={() => setOpen(false)} />}
      <Progress pending={pending} />
    </>
  );
}
