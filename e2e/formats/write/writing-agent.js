/** Leaves a journal entry in each state, prints how each write ended, and exits with one in flight. */
import { runAgent, traceAgent } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { defineShopWrites, EMAIL } from "../test-support/shop-writes.js";

/** Enough for the file journal to summarise its log. */
const FILLERS = 250;

// A stack would name this machine's folders.
Error.stackTraceLimit = 0;
const tracing = process.env.BELAY_URL && startTracing({ serviceName: "shop" });
const failure = (status) => Object.assign(new Error(`The bank answered ${status}.`), { status });
let inFlight;

const { refund, email, clerk } = defineShopWrites(
  ({ order }) => {
    if (order === "in_flight") return new Promise(() => inFlight());
    if (order?.startsWith("done")) return { refund: `for ${order}` };
    throw failure(order === "failed" ? 400 : 503);
  },
  () => ({ error: failure(529) }),
  () => {},
);
const refundFor = (order, options) =>
  traceAgent({ name: "refunder", input: `Refund ${order}.`, sessionId: order }, () =>
    refund.call({ order, amount: 40 }, options),
  );

const ended = { done: await refundFor("done", { idempotencyKey: "refund-1" }) };
for (const order of ["unknown", ...process.argv.slice(2)]) ended[order] = await refundFor(order);
if (!tracing) for (let filler = 0; filler < FILLERS; filler++) await refundFor(`done-${filler}`);
ended.failed = await refundFor("failed");
ended.queued = await email.call(EMAIL);
await runAgent(clerk, { input: "Where is my refund?", sessionId: "session-1" });

const caller = new AbortController();
const released = refund.call({ order: "released", amount: 40 }, { signal: caller.signal });
caller.abort();
await released.catch(() => {});

await new Promise((resolve) => {
  inFlight = resolve;
  void refundFor("in_flight");
});
await tracing?.shutdown({ timeoutMs: 60_000 });

const summary = Object.entries(ended).map(([name, { status, handoffId, idempotencyKey }]) => [
  name,
  { status, handoffId, idempotencyKey },
]);
process.stdout.write(JSON.stringify(Object.fromEntries(summary)), () => process.exit());
