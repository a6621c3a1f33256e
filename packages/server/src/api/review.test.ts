import { reviewMarkdown } from "@belay/insights/markdown";
import { reviewSchema } from "@belay/insights/review";
import { Attr } from "@belay/sdk/conventions";
import { afterAll, beforeAll, expect, it } from "vitest";
import { asJson, hexId, request, span } from "../../../ingest/src/test-support/otlp.ts";
import { attempt, call, model, run } from "../../../store/src/test-support/spans.ts";
import { startTestServer } from "../test-support/test-server.ts";

const HOUR = 3_600_000;
/** The Monday of 2026-W10. */
const START = Date.parse("2026-03-02T00:00:00Z");
const RELEASED = 240;

let server;
let traces = 0;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());

/** A trace whose first span is the parent of the others. */
function trace(atMs, ...specs) {
  const traceId = hexId(++traces, 32);
  return specs.map(({ attributes, ms = 100, error }, index) =>
    span(
      Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined)),
      {
        traceId,
        spanId: hexId(index + 1),
        parentSpanId: index > 0 ? hexId(1) : "",
        startTimeUnixNano: String(BigInt(atMs + index) * 1_000_000n),
        endTimeUnixNano: String(BigInt(atMs + index + ms) * 1_000_000n),
        status: error ? { code: 2, message: error } : {},
      },
    ),
  );
}

/** Two weeks with two turns an hour, and a new release on the second Thursday. */
async function fill(project, spansAt) {
  for (const [release, from, to] of [
    ["1.0", 0, RELEASED],
    ["1.1", RELEASED, 336],
  ]) {
    const spans = Array.from({ length: 2 * (to - from) }, (_, index) => {
      const turn = 2 * from + index;
      return trace(START + (turn * HOUR) / 2, ...spansAt(turn, turn >= 2 * RELEASED));
    });
    const body = asJson(request(spans.flat(), { [Attr.release]: release }));
    expect((await server.post(body, { "x-belay-project": project })).status).toBe(200);
  }
  return reviewSchema.parse(await server.read(`review?project=${project}&week=2026-W11`));
}

const countOf = async (project, { page, params }) =>
  (await server.read(`${page}/count?${new URLSearchParams({ project, ...params })}`)).count;

const rescued = [
  { attributes: call("stock", "ok", { [Attr.fallbackActivated]: true, [Attr.servedBy]: "cache" }) },
  { attributes: attempt("stock", "api", "timeout"), ms: 2000, error: "No answer in 2000 ms" },
  { attributes: { ...attempt("stock", "cache"), [Attr.tier]: 1 } },
];
const answered = [
  { attributes: call("stock", "ok", { [Attr.servedBy]: "api" }) },
  { attributes: attempt("stock", "api") },
];

it("finds a regression, its start and its cause, and its evidence bears it out", async () => {
  const review = await fill("cause", (turn, isNew) =>
    isNew && turn % 2 === 0 ? rescued : answered,
  );

  expect(review.findings).toMatchObject([
    {
      kind: "regression",
      tool: "stock",
      metric: "fallback_rate",
      before: 0,
      after: 96 / 336,
      beganAt: "2026-03-12T00:00:00.000Z",
      cause: { strategy: "api", failure: "timeout", release: "1.1", toolVersion: null },
    },
  ]);
  expect(review.retries.tools).toMatchObject([{ count: 96, lostMs: 192_000 }]);
  expect(review.timeouts).toMatchObject([{ strategy: "api", count: 96 }]);
  expect(review.newErrors).toMatchObject([{ message: "No answer in <n> ms", count: 96 }]);
  for (const { evidence } of [
    review.findings[0],
    review.newErrors[0],
    review.tools[0].failures[0],
  ]) {
    expect(await countOf("cause", evidence)).toBe(96);
  }
});

it("finds a primary that fails behind its fallback, though nothing changed", async () => {
  const { findings, newErrors } = await fill("hidden", (turn) => (turn % 3 ? answered : rescued));
  expect(findings).toMatchObject([{ kind: "failing_primary", cause: { strategy: "api" } }]);
  expect(newErrors).toEqual([]);
});

it.each([
  ["many", (turn) => `s${turn}`, { findings: [{ metric: "failure_rate" }], undecided: [] }],
  ["few", (turn) => `s${turn % 4}`, { findings: [], undecided: [{ reason: "few_sessions" }] }],
])("weighs the same failures by whether they are in %s sessions", async (name, idOf, expected) => {
  const review = await fill(name, (turn) => {
    const outcome = turn >= 336 && turn % 4 === 0 ? "failed" : "ok";
    return [{ attributes: call("stock", outcome, { [Attr.sessionId]: idOf(turn) }) }];
  });
  expect(review).toMatchObject(expected);
});

it("finds an agent's success and its model failover", async () => {
  const { findings } = await fill("agent", (turn, isNew) => {
    const failsOver = turn >= 336 && turn % 3 === 0;
    return [
      {
        attributes: run("clerk", {
          [Attr.runOutcome]: "completed",
          [Attr.runSuccess]: !(isNew && turn % 2 === 0),
        }),
      },
      { attributes: model(100, 10) },
      { attributes: attempt(undefined, "main", failsOver ? "rate_limited" : undefined) },
      ...(failsOver ? [{ attributes: { ...attempt(undefined, "backup"), [Attr.tier]: 1 } }] : []),
    ];
  });
  expect(findings).toMatchObject([
    { agent: "clerk", metric: "success_rate", before: 1, cause: { release: "1.1" } },
    {
      metric: "failover_rate",
      cause: { strategy: "main", failure: "rate_limited", release: null },
    },
  ]);
  expect(await countOf("agent", findings[0].evidence)).toBe(96);
  expect(await countOf("agent", findings[1].evidence)).toBe(112);
});

it("finds tiers that share an outage, and sets an agent's availability beside its tools'", async () => {
  const lost = [
    { attributes: call("stock", "failed", { [Attr.fallbackActivated]: true }) },
    { attributes: attempt("stock", "api", "timeout") },
    { attributes: { ...attempt("stock", "cache", "transient"), [Attr.tier]: 1 } },
  ];
  const spans = Array.from({ length: 336 }, (_, turn) => {
    const isOutage = turn >= 100 && turn < 116;
    const specs = isOutage ? lost : turn % 8 === 6 ? rescued : answered;
    const [root, tool, ...attempts] = trace(
      START + (168 + turn / 2) * HOUR,
      { attributes: run("clerk") },
      ...specs,
    );
    return [root, tool, ...attempts.map((one) => ({ ...one, parentSpanId: tool.spanId }))];
  });
  await server.post(asJson(request(spans.flat())), { "x-belay-project": "shared" });
  const review = reviewSchema.parse(await server.read("review?project=shared&week=2026-W11"));

  expect(review.tiers).toMatchObject([
    { earlier: "api", later: "cache", verdict: "together", during: { calls: 16, failed: 16 } },
  ]);
  expect(await countOf("shared", review.tiers[0].evidence)).toBe(16);
  expect(review.availability).toMatchObject([
    {
      agent: "clerk",
      measured: 320 / 336,
      withFallbacks: expect.closeTo(320 / 336),
      withoutFallbacks: expect.closeTo(280 / 336),
    },
  ]);
  expect(await countOf("shared", review.availability[0].evidence)).toBe(16);

  const markdown = reviewMarkdown(review, { url: "" });
  expect(markdown).toContain("**Fail together:** In stock, cache failed 100% of 16 calls");
  expect(markdown).toContain("| clerk | 336 | 83.3% | 95.2% | [95.2%](/traces?");
});

const setZone = (project, timeZone) =>
  fetch(`${server.url}/api/v1/settings?project=${project}`, {
    method: "PATCH",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ timeZone }),
  });

it.each([
  ["Asia/Kolkata", "2026-03-02T00:00+05:30", "2026-03-09T00:00+05:30"],
  ["America/New_York", "2026-03-02T00:00-05:00", "2026-03-09T00:00-04:00"],
])("counts each call in its own week in %s", async (zone, from, to) => {
  const project = zone.replace("/", "-");
  const edges = [Date.parse(from), Date.parse(to)].flatMap((ms) => [ms - 1, ms]);
  const spans = edges.flatMap((ms) => trace(ms, { attributes: call("stock") }));
  await server.post(asJson(request(spans)), { "x-belay-project": project });
  await setZone(project, zone);

  expect(await server.read(`settings?project=${project}`)).toHaveProperty("timeZone", zone);
  const { tools } = await server.read(`review?project=${project}&week=2026-03-10`);
  expect(tools).toMatchObject([{ before: { calls: 2 }, after: { calls: 1 } }]);
  expect(tools[0].trend.map(({ calls }) => calls)).toEqual([0, 0, 0, 0, 0, 1, 2, 1]);
});

it("is in UTC until a real zone is set", async () => {
  expect((await setZone("new", "Mars/Olympus")).status).toBe(400);
  expect(await server.read("review?project=new")).toMatchObject({ timeZone: "UTC", findings: [] });
});

it.each([
  ["week=2027-W53", '"week" must be an ISO week'],
  ["week=2026-W11&from=2026-03-01", '"week" must not be given with'],
  ["from=2026-03-01", '"to" must be given'],
  ["from=soon&to=2026-03-01", '"from" must be an ISO 8601'],
  ["from=2026-03-01&to=2026-03-01", '"from" must be earlier'],
  ["from=2026-01-01&to=2026-06-01", '"to" must be within 92 days'],
])("names the bad parameter of %s", async (query, message) => {
  expect((await server.read(`review?${query}`)).error.message).toContain(message);
});
