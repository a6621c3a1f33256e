"use client";

import { NO_VALUE } from "@belay/insights/numbers";
import { Link } from "../ui/link.tsx";
import { Change, type Comparison } from "./change.tsx";
import { FORMATS } from "./plot-data.ts";

export interface Tile extends Comparison {
  label: string;
  href: string;
  details: { text: string; href?: string }[];
}

export function Tiles({ tiles }: { tiles: readonly Tile[] }) {
  return (
    <ul
      aria-label="Totals"
      className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-3 xl:grid-cols-6"
    >
      {tiles.map(({ label, href, details, ...figure }) => (
        <li key={label} className="min-w-0 bg-surface">
          <div className="relative flex h-full flex-col gap-0.5 px-4 py-3 transition-colors hover:bg-wash/60">
            <Link
              href={href}
              className="flex flex-col gap-0.5 outline-hidden before:absolute before:inset-0 before:-outline-offset-2 before:outline-focus focus-visible:before:outline-2"
            >
              <span className="text-muted">{label}</span>{" "}
              <span className="flex flex-wrap items-center gap-x-2">
                <span className="text-2xl font-semibold tracking-tight">
                  {figure.value === null ? NO_VALUE : FORMATS[figure.unit](figure.value)}
                </span>{" "}
                <Change {...figure} since="the period before" />
              </span>
            </Link>
            <p className="mt-auto flex flex-wrap gap-x-2.5 text-xs text-muted">
              {details.map(({ text, href }) =>
                href ? (
                  <Link key={text} href={href} className="relative hover:text-ink hover:underline">
                    {text}
                  </Link>
                ) : (
                  <span key={text}>{text}</span>
                ),
              )}
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
