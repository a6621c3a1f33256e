"use client";

import { formatCompact } from "@belay/insights/numbers";
import { Link } from "../ui/link.tsx";
import { href } from "../url/href.ts";
import { SECTIONS, type SectionCounts, type SectionPath } from "./sections.ts";

interface SectionNavProps {
  section: SectionPath;
  project: string;
  counts: SectionCounts;
}

/** On a narrow screen it has a row of its own, and scrolls sideways. */
export function SectionNav({ section, project, counts }: SectionNavProps) {
  return (
    <nav
      aria-label="Sections"
      className="relative -mb-px flex gap-5 overflow-x-auto [scrollbar-width:none] max-lg:order-last max-lg:w-full lg:ml-3"
    >
      {SECTIONS.map(({ path, label }) => (
        <Link
          key={path}
          ref={path === section ? reveal : undefined}
          href={href(path, { project })}
          aria-current={path === section ? "page" : undefined}
          className="flex h-9 items-center gap-1.5 border-b-2 border-transparent font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-ink aria-[current]:text-ink lg:h-12"
        >
          {label}
          <OpenCount count={counts[path]} />
        </Link>
      ))}
    </nav>
  );
}

function OpenCount({ count }: { count: number | undefined }) {
  if (!count) return null;
  return (
    <span className="min-w-4.5 rounded-full bg-ink px-1.25 text-center text-[0.6875rem]/4.5 text-canvas tabular-nums">
      {formatCompact(count)}
      <span className="sr-only"> open</span>
    </span>
  );
}

function reveal(link: HTMLAnchorElement | null): void {
  link?.parentElement?.scrollTo({ left: link.offsetLeft - link.offsetWidth });
}
