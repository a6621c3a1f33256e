import { expect, it } from "vitest";
import { ExchangeQueue } from "./journal/exchange-queue.ts";
import { LIMITS } from "./limits.ts";
import { openSpans } from "./queries/open-spans.ts";
import { traceIdOf } from "./test-support/spans.ts";
import { useTestStore } from "./test-support/test-store.ts";
import { StoreBusyError } from "./write/span-writer.ts";

const test = useTestStore();

it("opens every span of a trace that is too large, and marks those that it cuts", async () => {
  const spans = [1, 2, 3, 4].map((id) => ({ id, attributes: { text: "x".repeat(10_000) } }));
  await test.write(...spans.slice(0, 2));
  await test.write(...spans.slice(2));
  const scope = { prisma: test.database.prisma, ...(await test.where()) };
  const opened = await openSpans(scope, traceIdOf(1), 4, 15_000);
  expect(
    opened.spans.map(({ name, attributes }) => `${name} ${Object.keys(attributes)}`).sort(),
  ).toEqual(["span 1 text", "span 2 belay.cut", "span 3 belay.cut", "span 4 belay.cut"]);
});

it("turns an exchange away while too many wait, and answers the rest", async () => {
  const queue = new ExchangeQueue(async (requests) => requests.map(() => ({ entries: [] })));
  const waiting = Array.from({ length: LIMITS.queuedExchanges }, () => queue.submit({ nowMs: 0 }));
  await expect(queue.submit({ nowMs: 0 })).rejects.toThrow(StoreBusyError);
  expect(await Promise.all(waiting)).toHaveLength(LIMITS.queuedExchanges);
});

it("refuses a new policy past the limit", async () => {
  await test.write({ id: 1 });
  const { projectId } = await test.where();
  await test.database.prisma.$executeRaw`
    INSERT INTO "Policy" ("projectId", hash, "announcedAt", tool, version, document)
    SELECT ${projectId}::int, n::text, '2026-01-01', 't', '1', '{}'
    FROM generate_series(1, ${LIMITS.policiesPerProject}::int) AS n`;
  const put = test.store.putPolicy(
    { project: test.project, hash: "abc" },
    { name: "t", version: "2" },
  );
  await expect(put).rejects.toThrow("10,000 policies");
});

it("refuses a new project past the limit, and goes on with the old", async () => {
  await test.write({ id: 1 });
  const data = Array.from({ length: LIMITS.projects }, (_, at) => ({ name: `filler-${at}` }));
  await test.database.prisma.project.createMany({ data });
  expect(await test.write({ id: 2 })).toMatchObject({ stored: 1 });
  test.nextProject();
  await expect(test.write({ id: 1 })).rejects.toThrow("1,000 projects");
});
