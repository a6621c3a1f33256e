import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import {
  asJson,
  asProtobuf,
  hexId,
  request,
  span,
} from "../../packages/ingest/src/test-support/otlp.ts";
import { startBelay } from "../test-support/belay-process.ts";
import { AT_THE_EDGE, distinctCalls, jsonOf, REFUSED } from "./test-support/hostile-bodies.ts";
import { sendTrace } from "./test-support/traffic.ts";

/** `npm run hostile` sends everything at full size, and prints what it cost. */
const IS_FULL = Boolean(process.env.BELAY_HOSTILE_FULL);
const NAMES = IS_FULL ? 1_000_000 : 6000;
const AT_ONCE = IS_FULL ? 40 : 10;
const HEAP_MIB = 512;
/** The embedded database and the bodies in flight are outside the heap. */
const MAX_RSS_MIB = 2048;
const TYPES = { json: "application/json", protobuf: "application/x-protobuf" };

let belay;
let isWatching = true;
let watching;
let health = [];
let goodTraces = 10_000;

beforeAll(async () => {
  belay = await startBelay({ env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}` } });
  watching = watchHealth();
});

afterEach(async ({ task }) => {
  expect(await sendTrace(belay.url, ++goodTraces)).toBe(200);
  expect(health.filter(({ status }) => status !== 200)).toEqual([]);
  expect(peakRssMib()).toBeLessThan(MAX_RSS_MIB);
  const slowestMs = Math.round(Math.max(0, ...health.map(({ ms }) => ms)));
  if (IS_FULL)
    console.log(`${task.name}: health within ${slowestMs} ms, peak RSS ${peakRssMib()} MiB`);
  health = [];
});

afterAll(async () => {
  isWatching = false;
  await watching;
  expect((await belay.stop()).code).toBe(0);
});

async function watchHealth() {
  while (isWatching) {
    const start = performance.now();
    const { status } = await get("/api/health").catch(() => ({ status: 0 }));
    health.push({ status, ms: performance.now() - start });
    await sleep(100);
  }
}

function peakRssMib() {
  if (process.platform !== "linux") return 0;
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${belay.pid}/status`, "utf8"))[1]) >> 10;
}

async function get(path, init?) {
  const response = await fetch(belay.url + path, init);
  return { status: response.status, headers: response.headers, text: await response.text() };
}

function send(path, type, body, method = "POST") {
  const isGzip = body[0] === 0x1f;
  const headers = { "content-type": TYPES[type], "content-encoding": isGzip ? "gzip" : "identity" };
  return get(path, { method, headers, body });
}

const upload = (body) =>
  get("/api/v1/import", {
    method: "POST",
    headers: { "content-type": "application/octet-stream" },
    body,
  });

// The short run sends the rest of them only together, in the next test.
test.each(
  IS_FULL ? Object.entries({ ...REFUSED, ...AT_THE_EDGE }) : Object.entries(REFUSED).slice(0, 4),
)(
  "OTLP and the import survive %s",
  async (_, [type, make, status, words]) => {
    const body = make();
    expect(await send("/v1/traces", type, body)).toMatchObject({
      status,
      text: expect.stringContaining(words),
    });
    const imported = await upload(body);
    const { stored = 0, duplicates = 0 } = JSON.parse(imported.text);
    expect([200, 400]).toContain(imported.status);
    expect(stored + duplicates > 0).toBe(status === 200);
  },
  120_000,
);

test("many at once are refused, or told when to come back", async () => {
  const bodies = Object.values(REFUSED).map(([type, make]) => [type, make()]);
  const journal = jsonOf("[", "{},", 31);
  const answers = await Promise.all(
    Array.from({ length: AT_ONCE }, (_, at) => bodies[at % bodies.length]).flatMap(
      ([type, body], at) => [
        send("/v1/traces", type, body),
        at % 2 ? upload(body) : send("/api/v1/journal", "json", journal),
      ],
    ),
  );
  for (const { status, headers, text } of answers) {
    if (status === 429 || status === 503) expect(headers.get("retry-after")).toBe("1");
    else if (status === 200) expect(JSON.parse(text).stored).toBe(0);
    else expect([400, 413]).toContain(status);
  }
}, 120_000);

test.each([
  ["POST", "/api/v1/journal"],
  ["PUT", "/api/v1/policies/0123abcd"],
  ["PATCH", "/api/v1/settings"],
])("%s %s refuses bombs, nesting and swarms of values", async (method, path) => {
  const statusOf = async (body) => (await send(path, "json", body, method)).status;
  expect(await statusOf(jsonOf("", " ", 1024))).toBe(413);
  expect(await statusOf(gzipSync("[".repeat(100_000) + "]".repeat(100_000)))).toBe(413);
  expect(await statusOf(gzipSync(`{"policy":{"strategies":[${"{},".repeat(300_000)}{}]}}`))).toBe(
    413,
  );
  expect(await statusOf(gzipSync("[".repeat(9000) + "]".repeat(9000)))).toBe(400);
  expect(await statusOf('{"nowMs":NaN}')).toBe(400);
  expect(await statusOf('{"version":1,"nowMs":1e999,"timeZone":"\\u0000\\ud800"}')).toBe(400);
});

test("NUL, lone surrogates and NaN are stored, and absurd times refused", async () => {
  const odd = "a\0b\ud800";
  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": odd,
    "gen_ai.conversation.id": odd,
    "belay.outcome": "ok",
    "belay.completeness": Number.NaN,
    [odd]: Number.POSITIVE_INFINITY,
  };
  const times = ["0", "1", "1772600767000", "18446744073709551615"].map((startTimeUnixNano) => ({
    startTimeUnixNano,
  }));
  const requestOf = (trace) =>
    request(
      [{}, ...times, { endTimeUnixNano: "18446744073709551615" }].map((fields, at) =>
        span(attributes, {
          traceId: hexId(trace, 32),
          spanId: hexId(at + 1),
          name: odd,
          ...fields,
        }),
      ),
    );
  await send("/v1/traces", "json", asJson(requestOf(11)));
  await send("/v1/traces", "protobuf", asProtobuf(requestOf(12)));
  expect(JSON.parse((await upload(asJson(requestOf(13)))).text)).toMatchObject({
    stored: 1,
    refused: 5,
  });

  for (const trace of [11, 12, 13]) {
    const path = `/api/v1/traces/${hexId(trace, 32)}`;
    const { spans } = JSON.parse((await get(path)).text);
    expect(spans).toMatchObject([{ attributes: { "belay.completeness": "NaN" } }]);
    expect(spans[0].fact.tool).toMatch(/^a\uFFFDb\uFFFD+$/);
    const feedback = await send(
      `${path}/feedback`,
      "json",
      asJson({ success: true, comment: odd, actor: odd }),
    );
    expect(feedback.status).toBeLessThan(500);
  }
  for (const path of [
    "traces?q=%00",
    "calls?tool=%00%ED%A0%80",
    "tools/%00",
    "sessions?session=%00",
    "summary?from=0000-01-01&to=9999-12-31",
    "timeline?from=NaN",
  ]) {
    expect((await get(`/api/v1/${path}`)).status, path).toBeLessThan(500);
  }
});

test.each([
  ["tools and agents", 0],
  ["errors of one tool", 1],
])(
  "%s without number are absorbed, and reads still answer",
  async (_, round) => {
    const project = `names-${round}`;
    const count = round && !IS_FULL ? 2000 : NAMES;
    const start = performance.now();
    for (let from = 0; from < count; from += 2000) {
      const [type, body] = distinctCalls(from, 2000, round === 1);
      const headers = { "content-type": TYPES[type], "x-belay-project": project };
      expect((await get("/v1/traces", { method: "POST", headers, body })).status).toBe(200);
    }
    const timings = { ingest: Math.round(performance.now() - start) };

    const read = async (path) => {
      const start = performance.now();
      const { status, text } = await get(
        `${path}${path.includes("?") ? "&" : "?"}project=${project}`,
      );
      timings[path] = Math.round(performance.now() - start);
      expect(status, path).toBe(200);
      return text;
    };
    expect(JSON.parse(await read("/api/v1/summary")).spans).toBe(count);
    const { tools } = JSON.parse(await read("/api/v1/tools"));
    expect(tools.length).toBeLessThanOrEqual(10_001);
    expect(tools.reduce((sum, { calls }) => sum + calls, 0)).toBe(count);
    const metrics = await read("/metrics");
    expect(new Set(metrics.match(/chain_name="[^"]*"/g)).size).toBeLessThanOrEqual(2001);
    for (const name of [
      "agents",
      "timeline",
      "tool-trends",
      "error-groups",
      "filter-options",
      "traces",
      "calls",
      "contracts",
      "review",
    ]) {
      await read(`/api/v1/${name}`);
    }
    if (!IS_FULL) return;
    for (const page of [
      "/",
      "/calls",
      round ? "/tools/search" : "/tools/other",
      "/traces",
      "/review",
      "/contracts",
    ])
      await read(page);
    console.log(timings);
  },
  900_000,
);
