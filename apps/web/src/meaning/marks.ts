/** The one place that says which word, colour and icon stand for what. */
import type { FailureMode, Outcome, RunOutcome, SkipReason } from "@belay/sdk/conventions";
import type { Resolution } from "@belay/sdk/protocol";
import {
  Archive,
  Ban,
  Check,
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleQuestionMark,
  CircleSlash,
  CircleUserRound,
  CircleX,
  Contrast,
  Gauge,
  History,
  Hourglass,
  LifeBuoy,
  type LucideIcon,
  MessageCircleQuestionMark,
  OctagonX,
  SkipForward,
  Split,
  ThumbsDown,
  ThumbsUp,
  TimerOff,
  TriangleAlert,
  Unlink,
  UserRound,
  X,
  Zap,
} from "lucide-react";

interface Look {
  label: string;
  color: string;
  icon: LucideIcon;
}

type MarkKind =
  | Outcome
  | FailureMode
  | RunOutcome
  | Resolution
  | "open"
  | "claimed"
  | "success"
  | "no_success"
  | "caution"
  | "unclassified"
  | "error"
  | "fallback"
  | "hedge"
  | "stale"
  | "skipped"
  | "detached";

const look = (label: string, color: string, icon: LucideIcon): Look => ({ label, color, icon });

export const LOOKS: Record<MarkKind, Look> = {
  ok: look("OK", "var(--color-ok)", CircleCheck),
  partial: look("Partial", "var(--color-partial)", Contrast),
  empty: look("Empty", "var(--color-muted)", CircleDashed),
  failed: look("Failed", "var(--color-failed)", CircleX),
  unknown: look("Unknown", "var(--color-unknown)", CircleQuestionMark),
  invalid: look("Invalid", "var(--color-muted)", Ban),
  cancelled: look("Cancelled", "var(--color-muted)", CircleSlash),

  transient: look("Transient", "var(--color-transient)", Zap),
  permanent: look("Permanent", "var(--color-failed)", OctagonX),
  timeout: look("Timeout", "var(--color-timeout)", TimerOff),
  rate_limited: look("Rate limited", "var(--color-limited)", Gauge),
  unclassified: look("Unclassified", "var(--color-muted)", CircleAlert),

  completed: look("Completed", "var(--color-ok)", CircleCheck),
  budget_exceeded: look("Budget exceeded", "var(--color-failed)", Hourglass),
  handed_off: look("Handed off", "var(--color-muted)", UserRound),
  needs_input: look("Needs input", "var(--color-muted)", MessageCircleQuestionMark),

  open: look("Unclaimed", "var(--color-focus)", Circle),
  claimed: look("Claimed", "var(--color-focus)", CircleUserRound),
  happened: look("It happened", "var(--color-muted)", Check),
  not_happened: look("It did not happen", "var(--color-muted)", X),
  dismissed: look("Dismissed", "var(--color-muted)", Archive),

  success: look("Success", "var(--color-ok)", ThumbsUp),
  no_success: look("Not a success", "var(--color-failed)", ThumbsDown),

  caution: look("Caution", "var(--color-partial)", TriangleAlert),
  error: look("Error", "var(--color-failed)", CircleAlert),
  fallback: look("Fallback", "var(--color-fallback)", LifeBuoy),
  hedge: look("Hedge", "var(--color-muted)", Split),
  stale: look("Stale", "var(--color-partial)", History),
  skipped: look("Skipped", "var(--color-muted)", SkipForward),
  detached: look("Parent missing", "var(--color-muted)", Unlink),
};

/** One thing to say of a trace or a span. Plain data, so it can pass from server to browser. */
export interface Mark {
  kind: MarkKind;
  /** In place of the kind's own label. */
  label?: string;
}

export const SKIP_LABELS: Record<SkipReason, string> = {
  budget: "no budget left",
  circuit_open: "circuit open",
  condition: "condition not met",
};
