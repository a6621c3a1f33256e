import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** The look of anything that floats over the page. */
export const FLOATING = "z-40 rounded-lg border bg-raised shadow-lg";

/** Where a menu stands: just under its button, and clear of the window's edge. */
export const UNDER_BUTTON = { sideOffset: 4, collisionPadding: 8 };

export const MENU_ITEM =
  "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none data-highlighted:bg-ink/8";

export function Card({ className, ...props }: ComponentProps<"section">) {
  return <section className={clsx("min-w-0 rounded-lg border bg-surface", className)} {...props} />;
}

interface CardHeaderProps {
  title: ReactNode;
  children?: ReactNode;
}

export function CardHeader({ title, children }: CardHeaderProps) {
  return (
    <header className="flex min-h-11 flex-wrap items-center justify-between gap-x-4 gap-y-1 px-4 py-2.5">
      <h2 className="flex items-center gap-1.5 font-medium">{title}</h2>
      {children}
    </header>
  );
}
