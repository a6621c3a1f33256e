import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { run } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();

test("pages hold each session once, at its first trace, however long the sessions are", async () => {
  // Two sessions last throughout, among short ones. Three traces at a time start together.
  const traces = Array.from({ length: 1200 }, (_, n) => ({
    session: n % 20 < 19 ? `long ${n % 2}` : `short ${Math.floor(n / 50)}`,
    agent: n % 140 === 19 ? "rare" : "common",
  }));
  await t.write(
    ...traces.map(({ session, agent }, n) => ({
      trace: n + 1,
      id: 1,
      at: Math.floor(n / 3),
      attributes: run(agent, { [Attr.sessionId]: session }),
    })),
  );
  async function listed(query) {
    const ids = [];
    let cursor: string | undefined;
    do {
      const page = await t.store.listSessions({ project: t.project, limit: 7, cursor, ...query });
      ids.push(...page.sessions.map(({ sessionId }) => sessionId));
      cursor = page.nextCursor;
    } while (cursor);
    return ids;
  }

  // A common filter is applied on the way. A rare one names its sessions first.
  for (const agent of [undefined, "common", "rare"]) {
    const expected = [...new Set(traces.map(({ session }) => session))].filter((session) =>
      traces.some((trace) => trace.session === session && trace.agent === (agent ?? trace.agent)),
    );
    expect(await listed({ agent, order: "oldest" })).toEqual(expected);
    expect(await listed({ agent })).toEqual(expected.toReversed());
    const { count } = await t.store.countSessions({ project: t.project, agent });
    expect(count).toBe(expected.length);
  }
});
