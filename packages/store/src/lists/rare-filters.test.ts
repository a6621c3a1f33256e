/** Lists take other routes when a walk finds too little. Every route must give the same rows. */
import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { hexId } from "../../../ingest/src/test-support/otlp.ts";
import {
  attempt,
  call,
  MINUTE,
  messages,
  run,
  spansOf,
  T0,
  traceIdOf,
} from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { indexTextStep } from "../traces/index-text.ts";

const t = useTestStore();
const DAY = 1440 * MINUTE;
const numberOf = ({ traceId }) => Number.parseInt(traceId, 16);

/** The number of each row's trace, or its session, through pages of three. */
async function listed(noun, filters) {
  const query = { project: t.project, ...filters };
  const rows = [];
  let cursor: string | undefined;
  do {
    const page = await t.store[`list${noun}`]({ ...query, limit: 3, cursor });
    rows.push(...page[noun.toLowerCase()]);
    cursor = page.nextCursor;
  } while (cursor);
  expect(await t.store[`count${noun}`](query)).toMatchObject({ count: rows.length, exact: true });
  return rows.map((row) => (noun === "Sessions" ? Number(row.sessionId) : numberOf(row)));
}

test("a rare filter finds the same rows whether or not they are indexed yet", async () => {
  const rare = [3, 4, 5, 6, 7, 200, 380, 449];
  const numbers = Array.from({ length: 450 }, (_, index) => index + 1);
  await t.write(
    ...numbers.flatMap((trace) => {
      const isRare = rare.includes(trace);
      const about = {
        [Attr.sessionId]: `${trace}`,
        [Attr.userId]: isRare ? "ann" : "bob",
        // A label of another column must not pass for a user's.
        [Attr.tags]: isRare ? ["vip"] : ["ann"],
        [Attr.runOutcome]: isRare ? "handed_off" : "completed",
        [Attr.runSuccess]: isRare,
        ...messages(isRare ? "Cheap bolts" : "Nuts"),
      };
      const [at, outcome] = [trace * MINUTE, isRare ? "partial" : "ok"];
      return [
        { trace, at, id: 1, attributes: run(isRare ? "auditor" : "buyer", about) },
        { trace, at, id: 2, parent: 1, attributes: call("price", outcome) },
        {
          trace,
          at,
          id: 3,
          parent: 2,
          attributes: attempt("price", "api", isRare ? "timeout" : undefined),
        },
      ];
    }),
  );
  for (const trace of rare) {
    await t.store.addFeedback({ project: t.project, traceId: traceIdOf(trace), success: true });
  }
  const filters = [
    { user: "ann" },
    { tag: "vip", q: "BOLTS price" },
    { agent: "auditor", withAgent: "auditor" },
    { runOutcome: ["handed_off", "failed"], outcome: ["partial"] },
    { success: true },
    { feedback: "positive" },
    { strategy: "api", failedAs: "timeout" },
  ];
  const newest = rare.toReversed();

  expect(await listed("Traces", { user: "ann" })).toEqual(newest);
  expect(await listed("Calls", { q: "bolts" })).toEqual(newest);
  while (await indexTextStep(t.database.prisma));
  for (const noun of ["Traces", "Calls", "Sessions"]) {
    for (const filter of filters)
      expect(await listed(noun, filter), `${noun} ${JSON.stringify(filter)}`).toEqual(newest);
    expect(await listed(noun, { user: "ann", order: "oldest" })).toEqual(rare);
    const common = await t.store[`count${noun}`]({ project: t.project, q: "nuts" });
    expect(common).toMatchObject({ count: numbers.length - rare.length, exact: true });
  }
});

test("a call is found through a trace that began long before the range", async () => {
  const others = Array.from({ length: 50 }, (_, index) => ({
    trace: index + 2,
    id: 1,
    at: 2 * DAY + MINUTE + index,
    attributes: call("price"),
  }));
  await t.write(
    { trace: 1, id: 1, attributes: run("buyer", { [Attr.userId]: "ann" }) },
    { trace: 1, id: 7, parent: 1, at: 2 * DAY, attributes: call("price") },
    { trace: 1, id: 8, parent: 7, at: 2 * DAY, attributes: attempt("price", "api") },
    ...others,
  );
  const from = new Date(T0 + 2 * DAY);

  expect(await listed("Calls", { user: "ann", from })).toEqual([1]);
  expect(await listed("Calls", { q: hexId(7), from })).toEqual([1]);
  expect(await listed("Traces", { strategy: "api", to: new Date(T0 + DAY) })).toEqual([1]);
});

test("a release is listed on all its days, also one that had no room for its series", async () => {
  const on = (day, release) => ({
    trace: day + 1,
    id: 1,
    at: day * DAY,
    release,
    attributes: call("price"),
  });
  await t.write(on(0, "1"), on(1, "2"), on(2, "1"), on(3, "2"), on(4, "3"));
  for (const noun of ["Traces", "Calls"]) {
    expect(await listed(noun, { release: "2" })).toEqual([4, 2]);
    expect(await listed(noun, { release: "2", from: new Date(T0 + 4 * DAY) })).toEqual([]);
    expect(await listed(noun, { release: "4" })).toEqual([]);
  }

  await t
    .anotherStore({ seriesPerDay: 1 })
    .writeSpans(t.project, spansOf({ ...on(4, "2"), trace: 9 }));
  expect(await listed("Traces", { release: "2" })).toEqual([9, 4, 2]);
});
