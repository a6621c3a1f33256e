import { formatCount } from "@belay/insights/numbers";
import clsx from "clsx";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { Badge } from "../ui/badge.tsx";
import { Card, CardHeader } from "../ui/card.tsx";
import { Link } from "../ui/link.tsx";
import type { Concern } from "./concerns.ts";

const MAX_SHOWN = 50;
/** A longer list fades at its foot, to show that it scrolls. */
const ROWS_IN_SIGHT = 5;

export function Attention({ concerns }: { concerns: readonly Concern[] }) {
  return (
    <Card aria-label="Needs attention" className="flex flex-col overflow-hidden">
      <CardHeader title="Needs attention">
        {concerns.length > 0 && <Badge>{formatCount(concerns.length)}</Badge>}
      </CardHeader>
      {concerns.length > 0 ? (
        <ol
          className={clsx(
            "max-h-64 overflow-y-auto lg:max-h-42",
            concerns.length > ROWS_IN_SIGHT && "mask-b-from-[calc(100%-1rem)] pb-4",
          )}
        >
          {concerns.slice(0, MAX_SHOWN).map((concern) => (
            <ConcernRow key={`${concern.kind} ${concern.subject.href}`} {...concern} />
          ))}
        </ol>
      ) : (
        <p className="flex grow items-center justify-center gap-1.5 px-4 pt-4 pb-10 text-muted">
          <MarkIcon kind="ok" />
          Nothing stands out in this range.
        </p>
      )}
    </Card>
  );
}

function ConcernRow({ kind, subject, what, context }: Concern) {
  return (
    <li className="row flex gap-2 px-4 py-1.5 lg:py-1.25">
      <span className="pt-0.75">
        <MarkIcon kind={kind} />
      </span>
      <span className="flex min-w-0 grow flex-wrap items-baseline gap-x-2">
        <Link
          href={subject.href}
          data-step
          className="max-w-56 truncate font-medium outline-hidden hover:underline"
        >
          {subject.name}
        </Link>{" "}
        <Link href={what.href} className="grow hover:underline">
          {what.text}
        </Link>{" "}
        <span className="text-xs text-muted tabular-nums">{context}</span>
      </span>
    </li>
  );
}
