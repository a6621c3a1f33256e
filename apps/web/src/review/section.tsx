import type { ReactNode } from "react";
import { Card, CardHeader } from "../ui/card.tsx";
import { Link, type LinkProps } from "../ui/link.tsx";

interface SectionProps {
  id: string;
  title: string;
  /** Beside the title. A section with no children is that one line. */
  aside?: ReactNode;
  children?: ReactNode;
}

export function Section({ id, title, aside, children }: SectionProps) {
  return (
    <Card id={id} aria-label={title} className="scroll-mt-4">
      <CardHeader title={title}>
        {aside && <div className="flex items-center gap-3 text-muted">{aside}</div>}
      </CardHeader>
      {children}
    </Card>
  );
}

/** Leads from a claim to what it rests on. */
export function Cite(props: LinkProps) {
  return (
    <Link
      className="underline decoration-faint underline-offset-3 hover:decoration-ink"
      {...props}
    />
  );
}
