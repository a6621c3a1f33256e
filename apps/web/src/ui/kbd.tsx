import clsx from "clsx";
import type { ComponentProps } from "react";

export function Kbd({ className, ...props }: ComponentProps<"kbd">) {
  return (
    <kbd
      className={clsx(
        "pointer-events-none inline-flex h-5 min-w-5 items-center justify-center rounded-sm border bg-surface px-1 font-sans text-xs text-muted",
        className,
      )}
      {...props}
    />
  );
}
