import { isValidTraceId } from "@opentelemetry/api";
import { SettingsCheck } from "../chain/settings-check.ts";
import { clip } from "../contract/brief.ts";
import { currentServer } from "../journal/current-journal.ts";
import { runtime } from "../runtime.ts";
import { startUpkeep } from "../upkeep.ts";
import { post } from "./outbox.ts";

export interface Feedback {
  /** A run's or a result's `traceId`. Undefined, as it is when nothing is tracing, sends nothing. */
  traceId: string | undefined;
  success: boolean;
  comment?: string;
}

const MAX_COMMENT_CHARS = 3900;
const check = new SettingsCheck("sendFeedback");

/** Says whether a run was a success. It returns at once, and is delivered as spans are. */
export function sendFeedback({ traceId, success, comment }: Feedback): void {
  check.that(typeof success === "boolean", "success must be true or false");
  check.that(traceId === undefined || isValidTraceId(traceId), "traceId must be 32 hex digits");
  if (traceId === undefined || !currentServer()) return;
  const body = {
    id: crypto.randomUUID(),
    success,
    comment: comment && clip(comment, MAX_COMMENT_CHARS),
    at: new Date(runtime.clock.now()).toISOString(),
  };
  post({ method: "POST", path: `/traces/${traceId}/feedback`, body });
  startUpkeep();
}
