import type { AlertView } from "@belay/store/views";
import { formatAge, type TimeFormat } from "../format/times.ts";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { Link } from "../ui/link.tsx";

const ENDINGS = {
  firing: { kind: "error", words: "Firing for" },
  recovered: { kind: "ok", words: "Recovered after" },
  removed: { kind: "cancelled", words: "Objective removed after" },
  retired: { kind: "cancelled", words: "Taken as retired after" },
} as const;

export function AlertList({ alerts, time }: { alerts: readonly AlertView[]; time: TimeFormat }) {
  return (
    <ul>
      {alerts.map(({ id, title, reason, firedAt, endedAt, ending, path }) => {
        const { kind, words } = ENDINGS[ending ?? "firing"];
        const lastedMs = (endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(firedAt);
        return (
          <li key={id} className="flex gap-2.5 border-t px-4 py-3">
            <span className="pt-0.75">
              <MarkIcon kind={kind} />
            </span>
            <div className="flex min-w-0 flex-1 justify-between gap-x-6 gap-y-1 max-md:flex-col">
              <div className="min-w-0 wrap-anywhere">
                <Link href={path} className="font-medium hover:underline">
                  {title}
                </Link>
                <p className="mt-0.5 text-muted">{reason}</p>
              </div>
              <p className="flex shrink-0 flex-wrap gap-x-3 gap-y-0.5 md:flex-col md:text-right">
                <span>
                  {words} {formatAge(lastedMs)}
                </span>
                <time dateTime={firedAt} className="text-muted">
                  {time.moment(firedAt)}
                </time>
              </p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
