import type { ReactNode } from "react";
import { RowLink } from "../../ui/list-table.tsx";
import { drawerHref, type ListPlace, type Stop } from "./stops.ts";

interface DrawerRow {
  place: ListPlace;
  isOpen: boolean;
}

/** Makes a row open its trace over the list. */
export function DrawerLink({
  place,
  isOpen,
  stop,
  children,
}: DrawerRow & { stop: Stop; children: ReactNode }) {
  return (
    <RowLink href={drawerHref(place, stop)} scroll={false} aria-current={isOpen || undefined}>
      {children}
    </RowLink>
  );
}
