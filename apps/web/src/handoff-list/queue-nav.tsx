import { formatCount } from "@belay/insights/numbers";
import type { HandoffQueues } from "@belay/store/views";
import { Inbox, Layers, type LucideIcon, RotateCw } from "lucide-react";
import { formatAge } from "../format/times.ts";
import { Link } from "../ui/link.tsx";
import { handoffsHref, retriesHref, type Search } from "../url/href.ts";

interface QueueNavProps extends HandoffQueues {
  search: Search;
  /** Whether the queued retries are on show, and not a queue. */
  onRetries?: boolean;
}

/** A column beside the list, or rows above it on a narrow screen. */
export function QueueNav({ queues, queuedRetries, search, onRetries = false }: QueueNavProps) {
  const { project, state, queue: chosen } = search;
  const place = (queue?: string) => ({
    href: handoffsHref({ project, state, queue }),
    current: !onRetries && queue === chosen,
  });
  const total = queues.reduce((sum, { open, claimed }) => sum + open + claimed, 0);
  const isEmptied = chosen !== undefined && !queues.some(({ queue }) => queue === chosen);
  return (
    <nav aria-label="Queues" className="flex gap-0.5 max-lg:flex-wrap lg:flex-col">
      <Entry icon={Layers} label="All queues" count={total} {...place()} />
      {queues.map(({ queue, open, claimed, oldestAt }) => (
        <Entry
          key={queue}
          icon={Inbox}
          label={queue}
          count={open + claimed}
          oldestAt={oldestAt}
          {...place(queue)}
        />
      ))}
      {isEmptied && <Entry icon={Inbox} label={chosen} count={0} {...place(chosen)} />}
      <hr className="mx-2 my-1.5 max-lg:hidden" />
      <Entry
        icon={RotateCw}
        label="Queued retries"
        count={queuedRetries}
        href={retriesHref({ project })}
        current={onRetries}
      />
    </nav>
  );
}

interface EntryProps {
  icon: LucideIcon;
  label: string;
  count: number;
  oldestAt?: string;
  href: string;
  current: boolean;
}

function Entry({ icon: Icon, label, count, oldestAt, href, current }: EntryProps) {
  return (
    <Link
      href={href}
      title={label}
      aria-current={current}
      className="grid max-w-60 grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-x-2 rounded-md px-2.5 py-1.5 -outline-offset-2 hover:bg-ink/4 aria-[current=true]:bg-ink/6"
    >
      <Icon className="text-muted" />
      <span className="truncate font-medium">{label}</span>
      <span className="text-muted tabular-nums empty:hidden">
        {count > 0 && formatCount(count)}
      </span>
      {oldestAt && (
        <span className="col-start-2 text-xs text-muted max-lg:hidden">
          Oldest {formatAge(Date.now() - Date.parse(oldestAt))}
        </span>
      )}
    </Link>
  );
}
