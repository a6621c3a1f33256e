import { History } from "lucide-react";
import type { PageContext } from "../shell/project-page.tsx";

interface ExpiryNoteProps {
  context: Pick<PageContext, "settings" | "time">;
  /** The start of what the page covers. Undefined for all time. */
  from: Date | undefined;
}

/** Says why part of a range is empty, or why its charts lead to no traces. */
export function ExpiryNote({ context: { settings, time }, from }: ExpiryNoteProps) {
  const reaches = (start: string | null): start is string =>
    start !== null && !(from && from >= new Date(start));
  const { tracesFrom, rollupsFrom } = settings;
  if (!reaches(tracesFrom)) return null;
  return (
    <p className="flex gap-1.5 text-muted">
      <History className="mt-0.75" />
      Traces before {time.moment(tracesFrom)} have expired
      {reaches(rollupsFrom)
        ? `, and charts before ${time.moment(rollupsFrom)}.`
        : ". Charts still count them."}
    </p>
  );
}
