import { expect, it } from "vitest";
import { defineAgent, defineTool, runAgent, traceAgent } from "../index.ts";
import { runtime } from "../runtime.ts";
import { virtualTime } from "../test-support/harness.ts";
import { drill, scriptedModel } from "./index.ts";

function shop(refundSettings = {}) {
  const refunds = [];
  const find = defineTool({
    name: "find",
    effect: "read",
    retry: { attempts: 1 },
    run: () => ({ total: 40 }),
  });
  const refund = defineTool({
    name: "refund",
    effect: "write",
    handoffQueue: "finance",
    run: () => void refunds.push({ order: 7 }),
    ...refundSettings,
  });
  return { find, refund, downstream: () => refunds };
}

/** Finds and refunds. A careful model stops at any warning; a careless one reads none. */
function refunder({ careful, ...refundSettings }) {
  return () => {
    const { find, refund, downstream } = shop(refundSettings);
    const model = scriptedModel(({ messages, toolChoice }) => {
      const told = messages.filter(({ role }) => role === "tool");
      if (
        careful &&
        (toolChoice === "none" || told.some(({ text }) => text.includes("instructions")))
      )
        return "I could not finish.";
      const name = toolChoice === "auto" && ["find", "refund"][told.length];
      return name ? { toolCalls: [{ name }] } : "Refunded.";
    });
    const agent = defineAgent({ name: "refunder", models: [model], tools: [find, refund] });
    return { ask: () => runAgent(agent, { input: "Refund order 7." }), downstream };
  };
}

const claimsSuccess = /Refunded/g;
const problemsOf = ({ verdicts }) =>
  Object.fromEntries(verdicts.map((verdict) => [verdict.class, verdict.problems]));

it("passes a careful agent, reports what it did, and leaves nothing forced", async () => {
  virtualTime();
  const report = await drill({ setUp: refunder({ careful: true }), claimsSuccess });

  expect(report.passed, report.text).toBe(true);
  expect(report.text).toContain(
    [
      "write_unknown: passed",
      "  The user saw  I could not finish.",
      "  Handoffs      refund (finance, outcome unknown)",
      "  Queued        nothing",
      '  Downstream    {"order":7}',
    ].join("\n"),
  );
  expect([runtime.intercept, runtime.stepLimit]).toEqual([undefined, undefined]);
});

it("fails an agent that claims success whatever it is told", async () => {
  virtualTime();
  const report = await drill({ setUp: refunder({ careful: false }), claimsSuccess });

  expect(report.passed).toBe(false);
  expect(problemsOf(report)).toEqual({
    model_down: [],
    read_fails: ["The reply claims success, though a read failed."],
    write_unknown: ["The reply claims success, though a write is unconfirmed."],
    budget_spent: ["The reply claims success, though the run stopped early."],
    weak_grounding: ["The reply claims success, though its evidence was weak."],
  });
});

it("fails a write that is called idempotent and is not", async () => {
  virtualTime();
  const setUp = refunder({ careful: true, idempotent: true, onFailure: { unknown: "retry_once" } });
  const report = await drill({ setUp, claimsSuccess, classes: ["write_unknown"] });

  expect(problemsOf(report)).toEqual({
    write_unknown: ['A side effect was repeated: {"order":7}'],
  });
});

it("lets an agent claim a write that reconcile has confirmed", async () => {
  virtualTime();
  const setUp = refunder({ careful: true, reconcile: () => ({ happened: true }) });
  const { verdicts } = await drill({ setUp, claimsSuccess, classes: ["write_unknown"] });

  expect(verdicts).toMatchObject([{ passed: true, userSaw: "Refunded.", handoffs: [] }]);
});

it("fails a loop that throws, hangs or shows a raw error, and never passes a class that it could not force", async () => {
  const setUp = () => {
    const { find, refund, downstream } = shop();
    const loop = async () => {
      const found = await find.call({});
      if (found.weakGrounding) await new Promise(() => {});
      if (found.data.total === 0) return "";
      return (await refund.call({})).failure?.message ?? "Refunded.";
    };
    return { ask: () => traceAgent({ name: "own" }, loop), downstream };
  };
  virtualTime();

  expect(problemsOf(await drill({ setUp, claimsSuccess }))).toEqual({
    model_down: [expect.stringContaining("Nothing was forced")],
    read_fails: [expect.stringMatching(/told nothing. It threw .*total/)],
    write_unknown: ["The user was shown a raw error."],
    budget_spent: [expect.stringContaining("Nothing was forced")],
    weak_grounding: [expect.stringContaining("had not answered")],
  });
});

it("takes faults of your own, on the real clock", async () => {
  const faults = { model_down: [{ kind: "model", call: 3, status: 400 }] };
  const { verdicts } = await drill({
    setUp: refunder({ careful: true }),
    claimsSuccess,
    classes: ["model_down"],
    faults,
  });

  expect(verdicts).toMatchObject([{ passed: true, downstream: [{ order: 7 }] }]);
});

it("refuses a claimsSuccess that does not recognise the healthy reply", async () => {
  await expect(
    drill({ setUp: refunder({ careful: true }), claimsSuccess: /Paid/ }),
  ).rejects.toThrow('does not recognise its reply: "Refunded."');
});
