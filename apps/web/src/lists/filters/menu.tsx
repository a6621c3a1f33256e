import clsx from "clsx";
import { Command } from "cmdk";
import type { ComponentProps, ReactNode } from "react";
import { MENU_ITEM } from "../../ui/card.tsx";

interface MenuProps {
  label: string;
  empty: string;
  children: ReactNode;
}

const hasText = (_: string, typed: string, keywords: string[] = []) =>
  Number(keywords.join(" ").toLowerCase().includes(typed.trim().toLowerCase()));

/** A list that narrows as one types. */
export function Menu({ label, empty, children }: MenuProps) {
  return (
    <Command label={label} filter={hasText} vimBindings={false} loop>
      <Command.Input
        autoFocus
        placeholder={`${label}…`}
        className="h-9 w-full border-b px-3 outline-none placeholder:text-muted"
      />
      <Command.List className="max-h-[min(24rem,50dvh)] scroll-py-8 overflow-y-auto p-1">
        <Command.Empty className="px-2 py-1.5 text-muted">{empty}</Command.Empty>
        {children}
      </Command.List>
    </Command>
  );
}

export function MenuItem({
  label,
  ...props
}: { label: string } & ComponentProps<typeof Command.Item>) {
  return (
    <Command.Item
      keywords={[label]}
      className={clsx(MENU_ITEM, "aria-selected:bg-ink/8")}
      {...props}
    />
  );
}
