import { defineTool, sleep } from "@belay/sdk";
import { isolateWrites, recordSpans, seededRandom, useVirtualClock } from "@belay/sdk/testing";
import { Tuner } from "../tuner.ts";

export const httpError = (status, headers = {}) =>
  Object.assign(new Error(`HTTP ${status}`), { status, headers });

/** A strategy's `run`. `behave` gives how long it takes, and then a status or an answer. */
export function service(seed, behave) {
  const random = seededRandom(seed);
  return async (input, attempt) => {
    const [ms, ending = "data"] = behave(random, input, attempt);
    await sleep(ms, attempt.signal);
    if (typeof ending === "number") throw httpError(ending);
    if (ending instanceof Error) throw ending;
    return ending;
  };
}

export const HANG = [1e6];

/** Really runs a tool on the virtual clock, and makes a tuner of its spans. */
export async function record(
  definition,
  { calls = 400, input = (index) => index, lateMs = 0 } = {},
) {
  const clock = useVirtualClock({ start: 0 });
  const setTimer = clock.setTimer.bind(clock);
  if (lateMs) clock.setTimer = (wake, delayMs) => setTimer(wake, delayMs + lateMs * clock.random());
  const [recording, writes] = [recordSpans(), isolateWrites()];
  const tool = defineTool({ name: "lookup", effect: "read", ...definition });
  for (let index = 0; index < calls; index++) await clock.run(tool.call(input(index)));
  for (const each of [writes, recording, clock]) each.restore();
  const document = { formatVersion: 1, name: tool.name, version: "1", policy: tool.policy };
  return new Tuner({ document, calls: callsOf(recording.spans) });
}

function callsOf(spans) {
  let attempts = [];
  return spans.flatMap((span) => {
    if (span.name.startsWith("attempt")) attempts.push(span);
    if (!span.name.startsWith("execute_tool")) return [];
    const own = attempts.sort((a, b) => a.startMs - b.startMs);
    attempts = [];
    return {
      ...verdictOf(span),
      fallbackActivated: span.attributes["belay.fallback.activated"],
      skips: span.events.map(({ attributes }) => ({
        strategy: attributes["belay.strategy"],
        reason: attributes["belay.skip.reason"],
      })),
      attempts: own.map((attempt) => ({
        ...verdictOf(attempt),
        tier: attempt.attributes["belay.tier"],
        attempt: attempt.attributes["belay.attempt"],
        offsetMs: attempt.startMs - span.startMs,
        timeoutMs: attempt.attributes["belay.timeout_ms"],
        backoffMs: attempt.attributes["belay.backoff_ms"],
        retryAfterMs: attempt.attributes["belay.retry_after_ms"],
      })),
    };
  });
}

const verdictOf = ({ attributes, startMs, endMs }) => ({
  outcome: attributes["belay.outcome"],
  failure: attributes["belay.failure"],
  completeness: attributes["belay.completeness"],
  durationMs: endMs - startMs,
});
