import { defineTool, lastGood } from "@belay/sdk";
import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { attempt, call, DAY, HOUR, MINUTE, run, T0 } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { observe } from "./observe.ts";

const t = useTestStore();
const review = () => t.store.getReview({ project: t.project, week: "2026-W10" });

let traces = 0;
const write = (count, specsOf) =>
  t.write(
    ...Array.from({ length: count }, (_, index) => {
      const trace = ++traces;
      return specsOf(index).map((spec) => ({ trace, at: index * MINUTE, ...spec }));
    }).flat(),
  );

test("a rare agent's traces are found behind any number of others", async () => {
  await write(30, (index) => [{ id: 1, attributes: run(index < 29 ? "busy" : "rare") }]);
  const scope = { prisma: t.database.prisma, ...(await t.where()) };
  const windows = [{ from: T0, to: T0 + DAY, limit: 2 }];
  expect(await observe(scope, { kind: "agent", name: "rare" }, windows)).toMatchObject([
    { atMs: T0 + 29 * MINUTE },
  ]);
});

test("an old error is not new because its earlier calls are gone", async () => {
  const failure = (error, at) => [{ id: 1, at, error, attributes: call("stock", "failed") }];
  await write(1, () => failure("Refused", -20 * DAY));
  await write(3, (index) => failure(index < 2 ? "Refused" : "Reset", HOUR));
  await t.database.prisma.toolCall.deleteMany({
    where: { ...(await t.where()), startedAt: { lt: new Date(T0) } },
  });
  expect((await review()).newErrors).toMatchObject([{ message: "Reset" }]);
});

test("a cache in front is not the primary, and its misses are not failures", async () => {
  const sources = ["api", "backup"].map((name) => ({ name, timeoutMs: 900, run: () => 1 }));
  const strategies = [lastGood({ scope: "shared" }), ...sources];
  const { policy } = defineTool({ name: "stock", effect: "read", strategies });
  const document = { formatVersion: 1, name: "stock", version: "", description: "", policy };
  await t.store.putPolicy({ project: t.project, hash: "a" }, document);
  await write(100, (index) => {
    const fails = index % 4 === 0;
    const served = { [Attr.fallbackActivated]: true, [Attr.servedBy]: fails ? "backup" : "api" };
    const attempts = [
      { ...attempt("stock", "cache"), [Attr.outcome]: "empty" },
      attempt("stock", "api", fails ? "timeout" : undefined),
      ...(fails ? [attempt("stock", "backup")] : []),
    ];
    return [
      { id: 1, attributes: run("clerk") },
      { id: 2, parent: 1, attributes: call("stock", "ok", served) },
      ...attempts.map((one, tier) => ({
        id: 3 + tier,
        parent: 2,
        attributes: { ...one, [Attr.tier]: tier },
      })),
    ];
  });
  expect(await review()).toMatchObject({
    findings: [{ kind: "failing_primary", cause: { strategy: "api" } }],
    tiers: [],
    // The answers took 10 ms, which a histogram knows to 1%.
    timeouts: [
      { strategy: "api", trial: { policy: "a", tier: 1, timeoutMs: expect.closeTo(10.5, -0.2) } },
    ],
    availability: [{ withFallbacks: 1, withoutFallbacks: 0.75, measured: 1 }],
  });
});

test("a nested agent's failed calls are its own, and spoil a run once", async () => {
  await write(4, (index) => [
    { id: 1, attributes: run("outer") },
    { id: 2, parent: 1, attributes: call("search") },
    { id: 3, parent: 1, attributes: run("inner") },
    ...[4, 5].map((id) => ({ id, parent: 3, attributes: call("stock", index ? "ok" : "failed") })),
  ]);
  expect((await review()).availability).toMatchObject([
    { agent: "inner", measured: 0.75, withFallbacks: 0.75 ** 2 },
    { agent: "outer", measured: 1, withFallbacks: 1 },
  ]);
});
