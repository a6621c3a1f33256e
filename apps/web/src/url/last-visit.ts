"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { useEffect } from "react";
import { href } from "./href.ts";

const visits = new Map<string, string>();

/** A page's plain address as it was last seen in this tab, with its filters. */
export const lastVisit = (plainHref: string) => visits.get(plainHref) ?? plainHref;

export function RecordVisit({ section, project }: { section: string; project: string }) {
  const pathname = usePathname();
  const search = useSearchParams();
  useEffect(() => {
    if (pathname !== section) return;
    visits.set(href(section, { project }), href(section, Object.fromEntries(search)));
  }, [section, project, pathname, search]);
  return null;
}
