import { describeError } from "../classify/describe-error.ts";
import { mayTellStory } from "../contract/brief.ts";
import { afterSuccess } from "../contract/conclude.ts";
import { handOffClaimed } from "../contract/retry-queue.ts";
import { currentJournal } from "../journal/current-journal.ts";
import type { JournalEntry } from "../journal/entry.ts";
import { holdingTime, runtime } from "../runtime.ts";
import type { Plan } from "./define-agent.ts";
import { execute } from "./execute.ts";
import { readState } from "./state.ts";
import { deedsOf } from "./summary.ts";

/** Resumes a run that a worker has taken from the queue, and passes its answer on. */
export async function runQueued(plan: Plan, entry: JournalEntry, context: unknown) {
  const resume = readState(JSON.parse(entry.exactArguments ?? ""), plan.check);
  const result = await execute(plan, { resume, context }, entry);
  if (result.stopped) return { status: result.outcome, action: result.stopped.action };
  const { sessionId, userId } = resume;
  try {
    await plan.definition.onQueuedAnswer?.(result, { id: entry.id, sessionId, userId, context });
  } catch (error) {
    const account = [
      `The run finished, so do not repeat its work. Only its answer was not delivered: ${describeError(error)}`,
      ...deedsOf(result.calls),
      ...(mayTellStory() ? [`The answer: ${result.output}`] : []),
    ];
    await handOffClaimed(entry, account.join("\n"));
    return { status: result.outcome, action: "handoff" as const };
  }
  await holdingTime(currentJournal().put(afterSuccess(entry, undefined, runtime.clock.now())));
  return { status: result.outcome };
}
