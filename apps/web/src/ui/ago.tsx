import { formatAgo, type TimeFormat } from "../format/times.ts";

/** How long ago, with the time itself on hover. */
export function Ago({ deed, at, time }: { deed?: string; at: string; time: TimeFormat }) {
  return (
    <time dateTime={at} title={time.moment(at)} className="whitespace-nowrap text-muted">
      {deed && `${deed} `}
      {formatAgo(Date.now() - Date.parse(at))}
    </time>
  );
}
