import { onTestFinished } from "vitest";
import { defineTool } from "../../index.ts";
import { virtualTime } from "../../test-support/harness.ts";
import { isolateWrites } from "../../testing/isolate-writes.ts";

/** A virtual clock and an empty journal for one test. */
export function writeWorld() {
  const clock = virtualTime({ jitter: 0.5 });
  const journal = isolateWrites();
  onTestFinished(journal.restore);
  return { clock, journal };
}

/** A write that logs each request in `sent` before `respond` decides how it ends. */
export function creditNote(respond, settings = {}) {
  const sent = [];
  const tool = defineTool({
    name: "credit_note",
    effect: "write",
    handoffQueue: "accounts",
    run: (input, attempt) => {
      sent.push({ input, key: attempt.idempotencyKey, context: attempt.context });
      return respond(input, attempt);
    },
    ...settings,
  });
  return { tool, sent };
}

export const created = () => ({ id: "CN-1" });
export const throwsCode = (code) => () =>
  Promise.reject(
    new TypeError("fetch failed", { cause: Object.assign(new Error(code), { code }) }),
  );
export const INVOICE = { invoice: "INV-1", amount: 40 };
