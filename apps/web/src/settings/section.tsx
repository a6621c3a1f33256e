import type { ReactNode } from "react";
import { Card, CardHeader } from "../ui/card.tsx";

export const TITLES = {
  "time-zone": "Time zone",
  retention: "Retention",
  keys: "API keys",
  destinations: "Destinations",
  rebuild: "Rebuild",
  users: "Users",
  projects: "Projects",
};

export type SectionId = keyof typeof TITLES;

interface SectionProps {
  id: SectionId;
  about?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Section({ id, about, action, children }: SectionProps) {
  return (
    <Card id={id} aria-label={TITLES[id]} className="scroll-mt-4">
      <CardHeader title={TITLES[id]}>{action}</CardHeader>
      {about && <p className="border-t px-4 py-3 text-muted">{about}</p>}
      {children}
    </Card>
  );
}

interface ItemProps {
  name: ReactNode;
  facts: ReactNode;
  children?: ReactNode;
}

/** One line of a section's list, with its controls at the end. */
export function Item({ name, facts, children }: ItemProps) {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t py-2.5 pr-2 pl-4">
      <div className="min-w-0 flex-[1_1_12rem]">
        <p className="flex items-center gap-2 font-medium">{name}</p>
        <p className="flex flex-wrap items-baseline gap-x-3 text-muted">{facts}</p>
      </div>
      {children}
    </li>
  );
}
