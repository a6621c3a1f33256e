import { formatCountOf, formatDuration } from "@belay/insights/numbers";
import type { DestinationView, Subscriptions } from "@belay/store/views";
import { ChangeButton } from "../../changes/change-button.tsx";
import { RemoveButton } from "../../changes/remove-button.tsx";
import type { TimeFormat } from "../../format/times.ts";
import { MarkIcon } from "../../meaning/mark-badges.tsx";
import { Ago } from "../../ui/ago.tsx";
import { Badge } from "../../ui/badge.tsx";

interface DestinationRowProps {
  destination: DestinationView;
  time: TimeFormat;
}

export function DestinationRow({ destination, time }: DestinationRowProps) {
  const { id, kind, name, maskedUrl } = destination;
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-4 gap-y-2 border-t py-3.5 pr-2 pl-4">
      <div className="min-w-0">
        <p className="truncate font-medium">{name}</p>
        <p className="flex flex-wrap gap-x-2.5 text-muted wrap-anywhere">
          <span>{kind === "slack" ? "Slack" : "Signed webhook"}</span> <span>{maskedUrl}</span>
        </p>
      </div>
      <div className="flex items-start gap-1">
        <ChangeButton path={`/destinations/${id}/test`}>Send a test</ChangeButton>
        <RemoveButton what={name} path={`/destinations/${id}`}>
          Nothing more is sent to it, and messages that are waiting for it are dropped.
        </RemoveButton>
      </div>
      <p className="col-span-2 flex flex-wrap gap-1.5">
        {topicsOf(destination).map((topic) => (
          <Badge key={topic}>
            <span className="truncate" title={topic}>
              {topic}
            </span>
          </Badge>
        ))}
      </p>
      <LastDelivery destination={destination} time={time} />
    </li>
  );
}

function LastDelivery({
  destination: { lastDelivery: last, waiting, retryAt },
  time,
}: DestinationRowProps) {
  const retry = retryAt ? `Next try ${time.moment(retryAt)}.` : "Sending…";
  return (
    <p role="status" className="col-span-2 flex gap-1.5 pr-2">
      <span className="pt-0.75">
        <MarkIcon kind={last ? (last.error ? "failed" : "ok") : "empty"} />
      </span>
      <span className="text-muted">
        {last ? (
          <>
            <span className="text-ink">
              {last.error ? "Could not deliver" : "Delivered"} {last.type}
            </span>{" "}
            <Ago at={last.at} time={time} />. {last.error}
          </>
        ) : (
          "Nothing sent yet."
        )}
        {waiting > 0 && ` ${formatCountOf(waiting, "message")} waiting. ${retry}`}
      </span>
    </p>
  );
}

function topicsOf({ alerts, review, handoffs, overdue }: Subscriptions): string[] {
  const within = (queues: string[]) => (queues.length > 0 ? ` in ${queues.join(", ")}` : "");
  return [
    alerts && "Alerts",
    handoffs && `New handoffs${within(handoffs.queues)}`,
    overdue &&
      `Handoffs older than ${formatDuration(overdue.afterMinutes * 60_000)}${within(overdue.queues)}`,
    review && "Weekly review",
  ].flatMap((topic) => topic || []);
}
