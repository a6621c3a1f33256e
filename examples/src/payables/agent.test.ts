import { drain, releaseCheck } from "@belay/sdk";
import { drill, isolateWrites, useVirtualClock } from "@belay/sdk/testing";
import { expect, it, onTestFinished } from "vitest";
import { STEADY_WORLD } from "../support/example.ts";
import { createPayablesAgent } from "./agent.ts";
import { tools } from "./release.ts";

const INVOICE = "INV-30003";
const ASKER = { sessionId: "session-1", userId: "user-1" };
const CREDIT_NOTE = "credit note of $240 on INV-30003";

function virtualTime() {
  const clock = useVirtualClock();
  onTestFinished(() => clock.restore());
  return clock;
}

it("passes the release check", () => {
  expect(releaseCheck(tools)).toEqual([]);
});

it("passes the drill in all five classes", async () => {
  virtualTime();
  const report = await drill({
    setUp() {
      const { ask, services } = createPayablesAgent(STEADY_WORLD);
      return { ask: () => ask(INVOICE, ASKER), downstream: () => services.changes };
    },
    claimsSuccess: /^All done/,
  });

  const toPerson = (tool) => [{ tool, queue: "accounts-payable" }];
  expect(report.passed, report.text).toBe(true);
  expect(report.verdicts).toMatchObject([
    { class: "model_down", handoffs: toPerson("payables_agent"), downstream: [] },
    { class: "read_fails", handoffs: [], downstream: [] },
    {
      class: "write_unknown",
      handoffs: toPerson("request_credit_note"),
      downstream: [CREDIT_NOTE],
    },
    { class: "budget_spent", handoffs: toPerson("payables_agent"), downstream: [CREDIT_NOTE] },
    { class: "weak_grounding", handoffs: [], downstream: [] },
  ]);
});

it("queues an email whose response was lost, and the retry sends no second one", async () => {
  const clock = virtualTime();
  const journal = isolateWrites();
  onTestFinished(journal.restore);
  const agent = createPayablesAgent(STEADY_WORLD);
  agent.services.mailer.failNext("lost_response");

  const { output } = await clock.run(agent.ask(INVOICE, ASKER));
  await clock.advance(1000);

  expect(output).toContain("is unconfirmed, and will be tried again");
  expect(await clock.run(drain(agent.tools))).toMatchObject([{ status: "ok" }]);
  expect(agent.services.changes).toEqual([CREDIT_NOTE, expect.stringMatching(/^email to/)]);
  expect([journal.queued, journal.handoffs]).toEqual([[], []]);
});
