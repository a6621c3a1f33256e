import { startTracing } from "@belay/sdk/node";
import { isolateWrites, useVirtualClock } from "@belay/sdk/testing";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { ARTICLES } from "../../examples/src/articles/library.ts";
import { createArticleServices, defineArticleTool } from "../../examples/src/articles/tool.ts";
import { createCrm, defineCustomerTool } from "../../examples/src/customers/tool.ts";
import { correctInvoice } from "../../examples/src/payables/invoices.ts";
import { createPayablesServices } from "../../examples/src/payables/services.ts";
import { definePayablesTools } from "../../examples/src/payables/tools.ts";
import { ALL_PRODUCTS } from "../../examples/src/pricing/catalogue.ts";
import { createPricingServices } from "../../examples/src/pricing/services.ts";
import { definePriceTool } from "../../examples/src/pricing/tool.ts";
import { pick } from "../../examples/src/support/stand-in.ts";
import { startBelay } from "../test-support/belay-process.ts";

/** What a person would do to an example's source: change the timeout of its first strategy. */
const edit = vi.hoisted(() => ({ timeoutMs: undefined }));
vi.mock("@belay/sdk", async (original) => {
  const sdk = await original();
  const edited = (settings) => ({ ...settings, ...(edit.timeoutMs && edit) });
  const defineTool = ({ strategies, ...tool }) =>
    sdk.defineTool(
      strategies
        ? { ...tool, strategies: strategies.with(0, edited(strategies[0])) }
        : edited(tool),
    );
  return { ...sdk, defineTool };
});

const CALLS = 3000;
const payables = (index) => (world) => definePayablesTools(createPayablesServices(world))[index];
const CHAINS = [
  {
    name: "get_product_prices",
    timeoutMs: 300,
    define: (world) => definePriceTool(createPricingServices(world)),
    input: (_, random) => ({ ids: [1, 2, 3, 4].map(() => pick(ALL_PRODUCTS, random).id) }),
  },
  {
    name: "get_article",
    timeoutMs: 1300,
    define: (world) => defineArticleTool(createArticleServices(world)),
    input: (_, random) => pick(ARTICLES, random),
  },
  {
    name: "lookup_customer",
    timeoutMs: 400,
    define: (world) => defineCustomerTool(createCrm(world)),
    input: (index) => ({ customerId: `CUS-${String(2 * index).padStart(6, "0")}` }),
  },
  {
    name: "lookup_invoice",
    timeoutMs: 500,
    define: payables(0),
    input: (index) => ({ invoiceId: correctInvoice(index) }),
  },
  {
    name: "request_credit_note",
    timeoutMs: 2000,
    define: payables(1),
    input: (index) => ({ invoiceId: `INV-${10_000 + index}`, amount: 5, reason: "Overbilled" }),
  },
  {
    name: "send_supplier_email",
    timeoutMs: 450,
    define: payables(2),
    input: (index) => ({ to: "billing@supplier.example", subject: `No. ${index}`, body: "Hello" }),
  },
];

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.stop());

async function run({ define, input }, project, { seed, timeoutMs = undefined }) {
  const tracing = startTracing({ serviceName: "shop", url: belay.url, project });
  const clock = useVirtualClock({ start: Date.parse("2026-03-02"), seed });
  edit.timeoutMs = timeoutMs;
  const tool = define({ now: () => clock.now(), random: clock.random });
  for (let index = 0; index < CALLS; index++) {
    const writes = isolateWrites();
    await clock.run(tool.call(input(index, clock.random)));
    writes.restore();
    await clock.advance(300_000);
  }
  clock.restore();
  expect(await tracing.shutdown({ timeoutMs: 60_000 })).toMatchObject({ dropped: 0 });
}

const read = async (path) => (await fetch(`${belay.url}/api/v1/${path}`)).json();

test.each(CHAINS)(
  "$name, run with a timeout of $timeoutMs ms, does as predicted",
  async (chain) => {
    const { name, timeoutMs } = chain;
    await run(chain, "before", { seed: 1 });
    await run(chain, "after", { seed: 2, timeoutMs });

    const tuning = await read(`tools/${name}/tuning?project=before&timeoutMs=${timeoutMs}`);
    const { recorded, predicted, heldCalls } = tuning.prediction;
    // The charts' own figures, which owe nothing to the tuner.
    const [real] = (await read(`tools?project=after&tool=${name}`)).tools;
    expect([tuning.sampledCalls, heldCalls, real.calls]).toEqual([CALLS, 0, CALLS]);
    for (const end of ["low", "high"]) {
      expect(Math.abs(predicted.success[end] - (1 - real.failureRate))).toBeLessThanOrEqual(0.02);
      expect(Math.abs(predicted.p95Ms[end] / real.latencyMs.p95 - 1)).toBeLessThanOrEqual(0.1);
    }
    // The setting makes a difference, so the recorded figures would not have passed.
    const moved = [
      real.latencyMs.p95 / recorded.p95Ms - 1,
      5 * (1 - real.failureRate - recorded.success),
    ];
    expect(Math.max(...moved.map(Math.abs))).toBeGreaterThan(0.1);
  },
  120_000,
);

test("where p95 lies at a step and a cache would cool, the range holds what really happens", async () => {
  const chain = CHAINS.find(({ name }) => name === "get_article");
  await run(chain, "warm", { seed: 1 });
  await run(chain, "cool", { seed: 2, timeoutMs: 1000 });
  const { prediction } = await read("tools/get_article/tuning?project=warm&timeoutMs=1000");
  const [real] = (await read("tools?project=cool")).tools;
  expect(prediction.steep).toContain("p95Ms");
  expect(prediction.gaps.map(({ reason }) => reason)).toContain("cold_cache");
  const { value, low, high } = prediction.predicted.p95Ms;
  expect([value, low < real.latencyMs.p95, real.latencyMs.p95 < high]).toEqual([null, true, true]);
}, 120_000);
