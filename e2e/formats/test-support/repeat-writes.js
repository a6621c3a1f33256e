/** An agent that comes back to a fixture's journal, asks for its writes again and prints what came of it. */
import { drain } from "@belay/sdk";
import { useVirtualClock } from "@belay/sdk/testing";
import { defineShopWrites } from "./shop-writes.js";

const [sent, answers, results] = [[], [], {}];
const { refund, email, clerk } = defineShopWrites(
  (input, { idempotencyKey }) => sent.push({ input, idempotencyKey }),
  ({ messages }) => `You asked: ${messages.find(({ role }) => role === "user").text}`,
  ({ output }, { sessionId }) => void answers.push({ output, sessionId }),
);
const clock = useVirtualClock({ start: process.argv[2] });

results.done = await refund.call({ order: "done", amount: 40 }, { idempotencyKey: "refund-1" });
for (const order of ["failed", "unknown", "in_flight", "released", ...process.argv.slice(3)]) {
  // Another amount, since the very same write would wait for the one in flight.
  results[order] = await refund.call({ order, amount: order === "in_flight" ? 41 : 40 });
}
await clock.advance(120_000);
await drain([email, clerk]);
console.log(JSON.stringify({ results, sent, answers }));
