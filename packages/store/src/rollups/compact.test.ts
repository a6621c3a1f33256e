import { expect, test } from "vitest";
import { call, MINUTE, T0 } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { Buckets } from "./buckets.ts";
import { compactStep } from "./compact.ts";
import { Tally } from "./tally.ts";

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

test("a tally of very many error groups takes changes as a short one does", async () => {
  const { prisma } = t.database;
  const place = { seriesId: 1n, projectId: -1, minute: 0 };
  const [many, change] = [new Tally(), new Tally()];
  for (let group = 1; group <= 20_000; group++) many.add(group * 100_000, 1);
  change.add(100_000, -1);
  change.add(200_000, 2);
  for (const tally of [change, many, change]) {
    const buckets = new Buckets("Rollup");
    buckets.add(place, tally);
    await prisma.$transaction((tx) => buckets.save(tx));
  }

  const rows = await prisma.rollup.findMany({ where: { seriesId: 1n } });
  const sum = Tally.sum([change, many, change]);
  expect(rows.map(({ tally }) => Tally.read(tally).equals(sum))).toEqual([true, true, true, true]);
});
