import { type RunResult, sendFeedback } from "@belay/sdk";
import { pick, type Random } from "../support/stand-in.ts";

/** The disappointed are the likelier to say so. */
const PLEASED = {
  success: true,
  rate: 0.005,
  comments: ["Just what I needed.", "Quick and right."],
};
const DISAPPOINTED = {
  success: false,
  rate: 0.15,
  comments: ["I had to look it up myself.", "It could not finish the job."],
};

export function maybeGiveFeedback(run: RunResult, random: Random): void {
  const wentWell = run.outcome === "completed" && run.success !== false;
  const { success, rate, comments } = wentWell ? PLEASED : DISAPPOINTED;
  if (random() >= rate) return;
  sendFeedback({ traceId: run.traceId, success, comment: pick(comments, random) });
}
