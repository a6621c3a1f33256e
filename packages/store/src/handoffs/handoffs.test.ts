import { describe, expect, test } from "vitest";
import { ConflictError } from "../conflict-error.ts";
import { CLAIM, inFlight, journalOf, queued, unknown } from "../test-support/journal.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();
const { send, put, read, blockerOf, handoff } = journalOf(t);

const by = (actor, { id }) => ({ project: t.project, id, actor });
const resolve = (entry, resolution, actor = "day shift", store = t.store) =>
  store.resolveHandoff({ ...by(actor, entry), resolution });
const kindsOf = async (entry) => (await handoff(entry)).history.map(({ kind }) => kind);

async function opened(changes) {
  const entry = unknown(changes);
  await put(entry);
  return entry;
}

describe("a handoff", () => {
  test("is opened once, however often and wherever it is delivered", async () => {
    const entry = unknown();
    const other = t.anotherStore();
    await Promise.all([put(entry, entry), put(entry), send({ put: [entry] }, other)]);
    expect(await kindsOf(entry)).toEqual(["opened"]);
  });

  test("shows no secret and no exact argument", async () => {
    const secret = '{"password":"hunter2"}';
    const history = [{ tool: "login", arguments: secret, outcome: "ok", result: secret }];
    const changes = {
      brief: { queue: "q\0", arguments: secret, request: secret, history },
      failure: { mode: "timeout", message: secret },
    };
    const entry = await opened(changes);
    await put(queued(changes));
    await t.store.addHandoffNote({ ...by("day shift", entry), note: secret });

    const shown = [
      await handoff(entry),
      (await t.store.listRetries({ project: t.project })).retries[0],
    ];
    expect(shown.map((call) => Object.keys(call.arguments))).toEqual([["password"], ["password"]]);
    expect(JSON.stringify(shown)).not.toMatch(/hunter2|exact-only/);
  });

  test.each(['{"id":12345678901234567891}', '{"note":"cut…'])(
    "keeps the arguments %s as text",
    async (text) => {
      const entry = await opened({ brief: { queue: "q", arguments: text, history: [] } });
      expect((await handoff(entry)).arguments).toBe(text);
    },
  );

  test("is opened even if its brief was lost", async () => {
    expect(await handoff(await opened({ brief: undefined }))).toMatchObject({
      queue: "default",
      tool: "refund",
    });
  });
});

describe("people", () => {
  test("claim, note and resolve, and the history says who", async () => {
    const entry = await opened();
    await t.store.claimHandoff(by("day shift", entry));
    await t.store.claimHandoff(by("day shift", entry));
    await expect(t.store.claimHandoff(by("night shift", entry))).rejects.toThrow(
      "day shift has already claimed",
    );
    await t.store.unclaimHandoff(by("night shift", entry));
    await t.store.addHandoffNote({ ...by("night shift", entry), note: "Asked the bank.\0" });
    await resolve(entry, "happened", "night shift");
    const { history, ...rest } = await resolve(entry, "happened");

    expect(rest).toMatchObject({ state: "resolved", resolvedBy: "night shift", claimedBy: null });
    expect(history.map(({ kind, actor, text }) => [kind, actor, text])).toEqual([
      ["opened", null, null],
      ["claimed", "day shift", null],
      ["unclaimed", "night shift", null],
      ["note", "night shift", "Asked the bank.\uFFFD"],
      ["resolved", "night shift", null],
    ]);
    await expect(t.store.claimHandoff(by("day shift", entry))).rejects.toThrow(
      'night shift has already resolved this handoff as "it happened"',
    );
  });

  test.each([
    ["happened", true],
    ["dismissed", true],
    ["not_happened", false],
  ])("who resolve it as %s leave a repeat blocked: %s", async (resolution, isBlocked) => {
    const entry = await opened();
    await resolve(entry, resolution);
    expect((await blockerOf(entry))?.resolution).toBe(isBlocked ? resolution : undefined);
    expect(await handoff(entry)).toMatchObject({ resolution, arguments: { order: 7 } });
  });

  test("cannot resolve it differently, even through two stores", async () => {
    const other = t.anotherStore();
    for (let race = 0; race < 10; race++) {
      const entry = await opened();
      const results = await Promise.allSettled([
        resolve(entry, "happened"),
        resolve(entry, "not_happened", "night shift", other),
      ]);
      expect(results.flatMap(({ reason }) => reason ?? [])).toEqual([expect.any(ConflictError)]);
      expect((await read(entry)).resolution).toBe(
        results.find(({ value }) => value).value.resolution,
      );
    }
  });

  test("find nothing under another id or project", async () => {
    const entry = await opened();
    expect(await resolve({ id: "nonsense" }, "happened")).toBeNull();
    t.nextProject();
    expect(await resolve(entry, "happened")).toBeNull();
  });
});

describe("late news", () => {
  const late = (entry, state) => put({ ...entry, state, mayHaveHappened: false });

  test.each([
    ["done", { state: "resolved", resolution: "happened", outcome: "succeeded" }],
    ["released", { state: "resolved", resolution: "dismissed", outcome: "not_sent" }],
    ["failed", { state: "open", resolution: null, outcome: "failed" }],
  ])("of %s reaches the handoff, and the reply", async (state, expected) => {
    const entry = await opened();
    const { entries } = await late(entry, state);
    await late(entry, state);
    const { history, ...rest } = await handoff(entry);
    expect(rest).toMatchObject({ ...expected, outcomeKnown: true, resolvedBy: null });
    expect(history.slice(1)).toMatchObject([
      { actor: null, text: expect.stringContaining("late") },
    ]);
    expect(entries[0].resolution ?? null).toBe(expected.resolution);
  });

  test("that overtook the handoff leaves it resolved", async () => {
    expect(await kindsOf(await opened({ state: "done" }))).toEqual(["opened", "resolved"]);
  });

  test.each([
    ["not_happened", "done", "contradicted"],
    ["happened", "failed", "contradicted"],
    ["happened", "done", "late_result"],
  ])("after %s, of %s, is a line of kind %s", async (resolution, state, kind) => {
    const entry = await opened();
    await resolve(entry, resolution);
    await late(entry, state);
    expect(await kindsOf(entry)).toEqual(["opened", "resolved", kind]);
    expect(await handoff(entry)).toMatchObject({
      resolution,
      contradicted: kind === "contradicted",
    });
    expect(await blockerOf(entry)).toMatchObject({ id: entry.id });
  });

  test("of a later round does not put it back in the queue", async () => {
    const entry = await opened({ state: "failed", mayHaveHappened: false });
    await put(queued({ id: entry.id, round: 1 }));
    expect((await send({ claim: CLAIM })).claimed).toBeUndefined();
    expect(await read(entry)).toMatchObject({ handedOff: true, state: "failed" });
  });

  test.for([
    [{ mode: "transient", message: "Refused." }, true],
    [{ mode: "permanent", message: "Too much.", forModel: "Too much." }, false],
  ])(
    "that the same write has succeeded is said once, and leaves it open (%#)",
    async ([failure, guards]) => {
      const [entry, other] = [
        await opened({ state: "failed", mayHaveHappened: false, failure }),
        await opened(),
      ];
      for (let repeat = 0; repeat < 2; repeat++)
        await put(inFlight({ guard: entry.guard, state: "done" }));
      expect(await handoff(entry)).toMatchObject({
        state: "open",
        supersededAt: expect.any(String),
      });
      expect([await kindsOf(entry), await kindsOf(other)]).toEqual([
        ["opened", "superseded"],
        ["opened"],
      ]);
      expect((await blockerOf(entry))?.id).toBe(guards ? entry.id : undefined);
    },
  );
});
