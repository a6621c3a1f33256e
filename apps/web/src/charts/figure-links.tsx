import { formatCount, NO_VALUE } from "@belay/insights/numbers";
import clsx from "clsx";
import type { ReactNode } from "react";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { LOOKS, type Mark } from "../meaning/marks.ts";
import { Link } from "../ui/link.tsx";
import { Cell } from "../ui/table.tsx";
import { FORMATS } from "./plot-data.ts";

interface FigureCellProps {
  value: number | null;
  unit: keyof typeof FORMATS;
  href: string;
  /** Stands before the figure. */
  children?: ReactNode;
}

/** A figure that opens what is behind it, unless nothing is. */
export function FigureCell({ value, unit, href, children }: FigureCellProps) {
  const width = clsx(children !== undefined && "min-w-13");
  return (
    <Cell numeric>
      <span className="flex items-center justify-end gap-2.5">
        {children}
        {value ? (
          <Link href={href} className={clsx(width, "hover:underline")}>
            {FORMATS[unit](value)}
          </Link>
        ) : (
          <span className={clsx(width, "text-muted")}>
            {value === null ? NO_VALUE : FORMATS[unit](value)}
          </span>
        )}
      </span>
    </Cell>
  );
}

export function NameCell({ name, href }: { name: string; href: string }) {
  return (
    <Cell>
      <Link
        href={href}
        data-step
        title={name}
        className="block w-fit max-w-44 truncate font-medium outline-hidden hover:underline md:max-w-72"
      >
        {name}
      </Link>
    </Cell>
  );
}

interface CountLinkProps extends Mark {
  count: number;
  href: string;
  /** Leaves the word to the icon. */
  terse?: boolean;
}

export function CountLink({ kind, label = LOOKS[kind].label, count, href, terse }: CountLinkProps) {
  if (count === 0) return null;
  return (
    <Link
      href={href}
      title={terse ? label : undefined}
      className="relative inline-flex items-center gap-1 whitespace-nowrap text-xs text-muted tabular-nums hover:text-ink hover:underline"
    >
      <MarkIcon kind={kind} />
      {formatCount(count)} <span className={clsx(terse && "sr-only")}>{label.toLowerCase()}</span>
    </Link>
  );
}
