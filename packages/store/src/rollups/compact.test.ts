import { expect, test } from "vitest";
import { call, MINUTE, T0 } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { compactStep } from "./compact.ts";

const t = useTestStore();

test("deltas that fill several rows and steps give the same figures at every step", async () => {
  const spans = Array.from({ length: 2500 }, (_, index) => ({
    id: index + 1,
    at: index * MINUTE,
    attributes: call("search"),
  }));
  await t.write(...spans);
  const [from, to] = [new Date(T0 + 7 * MINUTE), new Date(T0 + 2400 * MINUTE)];

  const { prisma } = t.database;
  do {
    const summary = await t.store.getSummary({ project: t.project, from, to });
    expect(summary).toMatchObject({ spans: 2393, toolCalls: 2393 });
  } while (await compactStep(prisma));
  expect(await prisma.rollupDelta.count()).toBe(0);
  expect(await t.store.getSummary({ project: t.project })).toMatchObject({ toolCalls: 2500 });
});
