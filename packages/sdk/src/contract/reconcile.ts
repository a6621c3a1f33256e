import { inSpan } from "../agent/in-span.ts";
import type { Call } from "../chain/call.ts";
import { toAnswer } from "../tool/answer.ts";
import { TIMED_OUT, within } from "../within.ts";
import { mayTake } from "./contract.ts";

/** Asks the other system about a write whose outcome is unknown. No answer leaves it unknown. */
export async function reconcile(call: Call, heldBackMs: number): Promise<void> {
  const { chain, clock, input, context, idempotencyKey, signal } = call;
  const ask = chain.definition.reconcile;
  if (!ask) return;
  const retryFollows =
    heldBackMs === chain.policy.heldBackMs && mayTake(chain.policy, "retry_once");
  const leftMs =
    call.startedAtMs +
    chain.policy.budgetMs -
    clock.monotonic() -
    (retryFollows ? heldBackMs / 2 : 0);
  if (leftMs <= 0) return;

  const controller = new AbortController();
  const finding = await inSpan(call.trace?.startReconcile(), async () => {
    const asking = (async () =>
      ask(input, { context, idempotencyKey, signal: controller.signal }))();
    const answer = await within(asking, clock, leftMs, signal);
    if (answer === TIMED_OUT)
      throw new DOMException("reconcile did not answer in time.", "TimeoutError");
    return answer;
  }).catch((error: unknown) => controller.abort(error));

  if (finding?.happened === true) {
    const tier = chain.tier(call.attempts.at(-1)?.tier ?? 0);
    call.gatherer.add(tier, input, toAnswer(finding.data), -Infinity);
  } else if (finding?.happened === false) call.mayHaveHappened = false;
  else signal?.throwIfAborted();
}
