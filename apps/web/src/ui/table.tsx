import clsx from "clsx";
import type { ComponentProps } from "react";

interface Numeric {
  numeric?: boolean;
}

const CELL = "whitespace-nowrap px-3 first:pl-4 last:pr-4";

/** The row whose link `j` or `k` has reached looks like the waterfall's selected span. */
export const ROW =
  "border-t hover:bg-wash/60 has-[[data-step]:focus-visible]:bg-focus/8 has-[[data-step]:focus-visible]:shadow-[inset_2px_0_var(--color-focus)]";

export function Table({ className, ...props }: ComponentProps<"table">) {
  return (
    <div className="relative overflow-x-auto rounded-b-lg">
      <table className={clsx("w-full", className)} {...props} />
    </div>
  );
}

export function Row({ className, ...props }: ComponentProps<"tr">) {
  return <tr className={clsx(ROW, className)} {...props} />;
}

export function HeaderCell({ numeric, className, ...props }: ComponentProps<"th"> & Numeric) {
  const align = numeric ? "text-right" : "text-left";
  return (
    <th
      scope="col"
      className={clsx(CELL, align, "h-9 text-xs font-medium text-muted", className)}
      {...props}
    />
  );
}

export function Cell({ numeric, className, ...props }: ComponentProps<"td"> & Numeric) {
  return (
    <td
      className={clsx(CELL, "py-2", numeric && "text-right tabular-nums", className)}
      {...props}
    />
  );
}
