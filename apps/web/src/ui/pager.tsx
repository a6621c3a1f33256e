import { ArrowRight, ChevronsLeft } from "lucide-react";
import type { ReactNode } from "react";
import { href, type Search } from "../url/href.ts";
import { ButtonLink } from "./button.tsx";

interface PagerProps {
  path: string;
  search: Search;
  nextCursor: string | null;
  order: keyof typeof LABELS;
  /** What this page of the list holds. */
  children: ReactNode;
}

const LABELS = {
  newest: { first: "Newest", next: "Older" },
  oldest: { first: "Oldest", next: "Newer" },
  soonest: { first: "Soonest", next: "Later" },
};

export function Pager({ path, search, nextCursor, order, children }: PagerProps) {
  return (
    <nav aria-label="Pages" className="flex items-center gap-2">
      <p className="grow text-muted">
        {children}, {order} first
      </p>
      {search.cursor && (
        <ButtonLink href={href(path, { ...search, cursor: undefined })}>
          <ChevronsLeft /> {LABELS[order].first}
        </ButtonLink>
      )}
      {nextCursor && (
        <ButtonLink href={href(path, { ...search, cursor: nextCursor })}>
          {LABELS[order].next} <ArrowRight />
        </ButtonLink>
      )}
    </nav>
  );
}
