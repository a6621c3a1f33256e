/** What a handoff means, for someone who has never read the agent's code. */

import { formatCountOf } from "@belay/insights/numbers";
import type { Resolution } from "@belay/sdk/protocol";
import type { HandoffDetail, HandoffOutcome } from "@belay/store/views";
import { DAY_MS } from "../format/times.ts";

interface Account {
  headline: string;
  advice: string;
}

const NOTHING_CHANGED =
  "Nothing changed in the other system. If you do the job by hand, resolve it as “It happened”.";

const WRITES: Record<HandoffOutcome, Account> = {
  unknown: {
    headline: "Nobody knows whether this write happened",
    advice:
      "It may have reached the other system, but no answer proves it. Look there before doing anything again.",
  },
  failed: {
    headline: "This write failed, and did not happen",
    advice: NOTHING_CHANGED,
  },
  not_sent: {
    headline: "This write was never sent",
    advice: NOTHING_CHANGED,
  },
  succeeded: {
    headline: "This write happened after all",
    advice: "Proof came after the agent had stopped waiting. The user may not have been told.",
  },
};

type Subject = Pick<HandoffDetail, "kind" | "outcome" | "guarded">;

/** A tool that does not say what it does is kept as a write, but without a guard. */
export const isUndeclared = ({ kind, guarded }: Subject) => kind === "write" && !guarded;

export function accountOf(handoff: Subject): Account {
  const { kind, outcome } = handoff;
  if (isUndeclared(handoff) && outcome === "unknown") {
    return {
      headline: "This call failed, and may have changed something",
      advice:
        "The tool does not say whether it reads or writes. If it writes, look in the other system before doing anything again.",
    };
  }
  if (kind === "write") return WRITES[outcome];
  if (outcome === "succeeded") {
    return { headline: `This ${kind} succeeded after all`, advice: WRITES.succeeded.advice };
  }
  if (kind === "read") {
    return {
      headline: "The agent could not look this up",
      advice: "A read changes nothing, so it is safe to repeat. The user still needs the answer.",
    };
  }
  return {
    headline: "The agent could not finish this request",
    advice: "See what it has already done before you take over.",
  };
}

type Guard = Pick<HandoffDetail, "outcome" | "guarded" | "holdMs">;

/** What a resolution does to the same call, made again. It must agree with `findBlocker`. */
export function consequenceOf(resolution: Resolution, { outcome, guarded, holdMs }: Guard): string {
  if (!guarded) return UNGUARDED[resolution];
  const hold = `For ${formatCountOf(Math.round(holdMs / DAY_MS), "day")}`;
  if (resolution === "happened" || outcome === "succeeded") {
    return `${hold}, the same write is not sent again. An agent that asks is told “already done”.`;
  }
  if (resolution === "not_happened") {
    return "The write may be sent again when an agent asks. Belay does not send it by itself.";
  }
  return outcome === "unknown"
    ? `${hold}, the same write stays blocked. An agent that asks is told that the outcome is unknown.`
    : "Nothing is sent or confirmed. An agent may still make the same write as a new call.";
}

const UNGUARDED: Record<Resolution, string> = {
  happened: "Records that the job is done. It does not stop an agent from doing it again.",
  not_happened: "Records that the job was not done. Belay does not try it again by itself.",
  dismissed: "Closes it without saying either.",
};
