import { spawnSync } from "node:child_process";
import { defineTool, empty, partial, sleep } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { useVirtualClock } from "@belay/sdk/testing";
import { metrics } from "@opentelemetry/api";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import which from "which";
import { z } from "zod";
import { asJson, hexId, request, span } from "../../../ingest/src/test-support/otlp.ts";
import { unknown } from "../../../store/src/test-support/journal.ts";
import { foreignCall } from "../../../store/src/test-support/spans.ts";
import { startTestServer } from "../test-support/test-server.ts";

let server: Awaited<ReturnType<typeof startTestServer>>;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());

const scrapeText = async () => (await fetch(`${server.url}/metrics`)).text();
const keyOf = (name, labels) =>
  `${name} ${Object.entries(labels)
    .map(([label, value]) => `${label}=${value}`)
    .sort()}`.trim();

/** The samples of one project, or those that have none, by name and other labels. */
async function scrape(wanted?: string, prefix = "") {
  const samples = {};
  for (const [, name, list, value] of (await scrapeText()).matchAll(/^(\w+)(\{.*\})? (\S+)$/gm)) {
    const pairs = [...(list ?? "").matchAll(/(\w+)=("(?:\\.|[^"])*")/g)];
    const { project, ...labels } = Object.fromEntries(pairs.map(([, k, v]) => [k, JSON.parse(v)]));
    if (project === wanted && name.startsWith(prefix)) samples[keyOf(name, labels)] = Number(value);
  }
  return samples;
}

function toolSpan(id: number, tool: string, agoMs = 0) {
  const endTimeUnixNano = `${Date.now() - agoMs}000000`;
  const times = { startTimeUnixNano: endTimeUnixNano, endTimeUnixNano };
  return span(foreignCall(tool), { spanId: hexId(id), ...times });
}

const send = (project: string, ...spans: object[]) =>
  server.post(asJson(request(spans)), { "x-belay-project": project });

/** An OpenTelemetry data point, as the samples that Prometheus would hold. */
function samplesOf(name, { attributes, value }) {
  if (typeof value === "number") return [[keyOf(name, attributes), value]];
  let below = 0;
  return [
    [keyOf(`${name}_count`, attributes), value.count],
    [keyOf(`${name}_sum`, attributes), expect.closeTo(value.sum, 4)],
    ...[...value.buckets.boundaries, "+Inf"].map((le, index) => {
      below += value.buckets.counts[index];
      return [keyOf(`${name}_bucket`, { ...attributes, le }), below];
    }),
  ];
}

function variedCalls() {
  const fails = (status) => () => Promise.reject(Object.assign(new Error("No."), { status }));
  const after = (ms, value) => () => sleep(ms).then(() => value);
  const hangs = () => new Promise(() => {});
  const read = (name, strategies, more = {}) =>
    defineTool({
      name,
      effect: "read",
      strategies: strategies.map((strategy, index) => ({ name: "abcd"[index], ...strategy })),
      ...more,
    });
  const items = { wanted: () => ["x", "y", "z"], keyOf: (id) => id, narrow: (input) => input };
  const aborted = () => {
    const caller = new AbortController();
    sleep(700).then(() => caller.abort());
    const tool = read("aborted", [{ run: fails(400) }, { run: hangs }]);
    return tool.call({}, { signal: caller.signal }).catch(() => {});
  };
  const tools = [
    read("plain", [{ run: after(100, 1) }]),
    read("nothing", [{ run: () => empty() }]),
    read("rescued", [
      { run: fails(503), retry: { attempts: 2 } },
      { run: () => 1, when: () => false },
      { run: () => partial(1, { completeness: 0.25 }) },
      { run: after(1500, partial(1, { completeness: 0.9 })) },
    ]),
    read("broken", [
      { run: hangs, timeoutMs: 2500, breaker: { failures: 1 } },
      { run: fails(429), retry: { attempts: 1 } },
    ]),
    read(
      "merged",
      [["x"], ["x"], ["y"], ["z"]].map((ids, tier) => ({ run: () => ids, supplement: tier > 0 })),
      { items },
    ),
    read("hedge_wins", [{ run: hangs }, { run: after(50, 1), hedgeAfterMs: 200 }]),
    read("hedge_loses", [{ run: after(300, 1) }, { run: hangs, hedgeAfterMs: 200 }]),
    read("refused", [{ run: () => 1 }], { input: z.object({ id: z.string() }) }),
  ];
  return [...[...tools, ...tools].map((tool) => () => tool.call({})), aborted];
}

test("the five metrics are those that the SDK records for the same calls", async () => {
  const reader = new (class extends MetricReader {
    async onForceFlush() {}
    async onShutdown() {}
  })();
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  const tracing = startTracing({ url: server.url, project: "sdk" });
  const clock = useVirtualClock();
  for (const call of variedCalls()) await clock.run(call());
  clock.restore();
  await tracing.shutdown({ timeoutMs: 30_000 });

  const recorded = (await reader.collect()).resourceMetrics.scopeMetrics[0].metrics;
  const expected = recorded.flatMap(({ descriptor, dataPoints }) =>
    dataPoints.flatMap((point) => samplesOf(descriptor.name, point)),
  );
  const scraped = await scrape("sdk", "agent_");
  expect(recorded).toHaveLength(5);
  expect(scraped).toEqual(Object.fromEntries(expected));
  expect(scraped).toMatchObject({
    "agent_fallback_activations_total chain_name=merged,served=false,strategy_name=b": 2,
    "agent_fallback_activations_total chain_name=merged,served=true,strategy_name=d": 2,
    "agent_strategy_skips_total chain_name=broken,reason=circuit_open,strategy_name=a": 1,
    "agent_chain_latency_seconds_count chain_name=aborted,final_outcome=cancelled": 1,
  });
});

test("a resent span counts once, and spans are counted by what became of them", async () => {
  const [good, bad] = [toolSpan(1, "search"), toolSpan(0, "search")];
  await Promise.all([send("resent", good, bad), send("resent", good)]);
  expect((await send("resent", bad)).status).toBe(400);
  const body = asJson(request([good, bad]));
  await fetch(`${server.url}/api/v1/import?project=resent`, { method: "POST", body });

  expect(await scrape("resent")).toMatchObject({
    "agent_tool_executions_total chain_name=search,outcome=ok,strategy_name=": 1,
    "agent_chain_latency_seconds_count chain_name=search,final_outcome=ok": 1,
    "belay_spans_total result=stored": 1,
    "belay_spans_total result=duplicate": 2,
    "belay_spans_total result=refused": 3,
  });
});

test("history is stored without looking like a burst of calls", async () => {
  await send("history", toolSpan(1, "old", 61 * 60_000), toolSpan(2, "late", 59 * 60_000));
  expect(await scrape("history", "agent_tool")).toEqual({
    "agent_tool_executions_total chain_name=late,outcome=ok,strategy_name=": 1,
  });
  expect(await scrape("history")).toMatchObject({
    belay_old_tool_calls_total: 1,
    "belay_spans_total result=stored": 2,
  });
});

test("a name stays one label, whatever it holds", async () => {
  const name = 'a"} 1\nup{b="\\é';
  await send("names", toolSpan(1, name));
  expect(await scrape("names", "agent_tool")).toEqual({
    [`agent_tool_executions_total chain_name=${name},outcome=ok,strategy_name=`]: 1,
  });
});

test("requests are counted by route, not by path", async () => {
  for (const id of [1, 2]) {
    await server.read(`traces/${hexId(id, 32)}`);
    await (await fetch(`${server.url}/page/${id}`)).text();
  }
  expect((await fetch(`${server.url}/metrics`, { method: "POST" })).status).toBe(405);
  expect(await scrape()).toMatchObject({
    "belay_http_requests_total code=404,method=GET,route=/api/v1/traces/:id": 2,
    "belay_http_requests_total code=404,method=GET,route=/*": 2,
    "belay_http_request_duration_seconds_count route=/*": 2,
    process_resident_memory_bytes: expect.any(Number),
  });
});

test("the handoff gauges follow the inbox", async () => {
  const [project, put] = ["inbox", [unknown(), unknown(), unknown(), unknown()]];
  await server.store.exchangeJournal(project, { nowMs: Date.now(), put });
  await server.store.claimHandoff({ project, id: put[0].id, actor: "ops" });
  const resolution = "happened";
  await server.store.resolveHandoff({ project, id: put[1].id, actor: "ops", resolution });
  expect(await scrape(project)).toEqual({
    "belay_handoffs state=open": 2,
    "belay_handoffs state=claimed": 1,
  });
});

const promtool = which.sync("promtool", { nothrow: true });

test.skipIf(!promtool)("promtool accepts all of it", async () => {
  const input = await scrapeText();
  const { status, stdout, stderr } = spawnSync(promtool, ["check", "metrics"], { input });
  expect([status, `${stdout}${stderr}`]).toEqual([0, ""]);
});

test("a database that hangs is down, and is asked only once", async () => {
  let release: (rows: []) => void;
  const hung = new Promise((resolve) => {
    release = resolve;
  });
  const ask = vi.spyOn(server.store, "getHandoffBacklog").mockReturnValueOnce(hung);
  onTestFinished(() => release([]));
  const scrapes = await Promise.all([scrape(), scrape()]);
  expect(scrapes.map((samples) => samples.belay_database_up)).toEqual([0, 0]);
  expect(ask).toHaveBeenCalledOnce();
});

test("without a database the counters remain", async () => {
  await send("outage", toolSpan(1, "search"));
  expect(await scrape()).toMatchObject({ belay_database_up: 1, belay_write_queue_spans: 0 });
  await server.closeStore();
  expect(await scrape()).toMatchObject({ belay_database_up: 0 });
  expect(await scrape("outage")).toMatchObject({ "belay_spans_total result=stored": 1 });
  expect(await scrapeText()).not.toMatch(/^belay_handoffs/m);
});
