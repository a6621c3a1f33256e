"use client";

import { Link } from "../ui/link.tsx";
import { lastVisit } from "../url/last-visit.ts";

/** Leads back to a list as the viewer left it. Esc follows it. */
export function ParentLink({ label, href }: { label: string; href: string }) {
  return (
    <span className="flex gap-3 text-lg tracking-tight text-muted">
      <Link data-parent href={lastVisit(href)} className="hover:text-ink">
        {label}
      </Link>
      <span aria-hidden="true" className="text-faint">
        /
      </span>
    </span>
  );
}
