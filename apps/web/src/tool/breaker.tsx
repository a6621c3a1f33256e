import { NO_VALUE } from "@belay/insights/numbers";
import type { BreakerView } from "@belay/store/views";
import type { TimeFormat } from "../format/times.ts";
import { MarkLabel } from "../meaning/mark-badges.tsx";
import { Ago } from "../ui/ago.tsx";

/** Each process has breakers of its own, so this is the state that the latest call found. */
export function Breaker({ breaker, time }: { breaker: BreakerView | null; time: TimeFormat }) {
  if (!breaker) return <span className="text-muted">{NO_VALUE}</span>;
  return (
    <span className="flex items-baseline gap-2">
      <span className="self-center">
        {breaker.state === "open" ? (
          <MarkLabel kind="error" label="Open" />
        ) : (
          <MarkLabel kind="ok" label="Closed" />
        )}
      </span>{" "}
      <span className="text-xs/5">
        <Ago at={breaker.at} time={time} />
      </span>
    </span>
  );
}
