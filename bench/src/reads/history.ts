/** The traces of `ingest`, with what months of use add to them and reads must cope with. */
import assert from "node:assert/strict";
import { defineTool } from "@belay/sdk";
import { Attr, Operation } from "@belay/sdk/conventions";
import { agentTrace, type BenchSpan, SPANS_PER_TRACE } from "../agent-trace.ts";
import { send, sendAll } from "../client.ts";
import { mapRow } from "../compare.ts";
import { BATCH_SIZE, encode } from "../load.ts";
import { restamper } from "../loads/restamp.ts";
import { CLIENTS } from "../measure-ingest.ts";
import { Random } from "../random.ts";
import { checkSummary, Recount } from "../summary.ts";

const DAY_MS = 86_400_000;
const TRACES_PER_BATCH = BATCH_SIZE / SPANS_PER_TRACE;
const TRACES_PER_SESSION = 4;
const TRACES_PER_FEEDBACK = 100;
const FAILED_SHARE = 0.005;
/** These slow down for the last days, so that a review has something to examine. */
const SLOWED = { tools: ["lookup_3", "lookup_7"], forMs: 4 * DAY_MS, times: 3 };

export interface History {
  spans: number;
  /** The traces start evenly over this long, up to now. Each week has a release. */
  days: number;
  /** Each trace that is generated is sent as this many, since copying is much quicker. */
  copies?: number;
}

/** Sends the traces oldest first, checks the store's figures, and adds what people would. */
export async function fillHistory(
  url: string,
  { spans, days, copies = 1 }: History,
  onStored = async (_spans: number) => {},
): Promise<void> {
  const [recount, tools, judged] = [new Recount(), new Set<string>(), [] as string[]];
  const gapMs = (days * DAY_MS * SPANS_PER_TRACE) / spans;
  function* bodies() {
    for (const { body, traces } of batchesOf({ spans: spans / copies, days })) {
      for (const trace of traces) {
        for (const span of trace.spans) recount.add(span);
        for (const call of trace.spans.filter(isCall)) tools.add(toolOf(call));
        if ((trace.number * copies) % TRACES_PER_FEEDBACK === 0) judged.push(trace.traceId);
      }
      const restamp = restamper(body);
      for (let copy = 0; copy < copies; copy++) yield restamp(copy, copy * gapMs);
    }
  }
  let stored = 0;
  await sendAll(bodies(), CLIENTS, async (body) => {
    await send(`${url}/v1/traces`, body);
    stored += BATCH_SIZE;
    await onStored(stored);
  });
  await checkSummary(
    url,
    mapRow(recount.summary(), (figure) => figure * copies),
  );

  for (const [index, traceId] of judged.entries()) {
    await change(url, "POST", `traces/${traceId}/feedback`, { success: index % 5 > 0 });
  }
  for (const name of tools) await change(url, "PUT", `policies/${hashOf(name)}`, policyOf(name));
  for (const name of [...tools].slice(0, 5)) {
    await change(url, "POST", "objectives", { kind: "tool", name, metric: "success", target: 0.9 });
  }
}

export function* batchesOf({ spans, days }: History) {
  const random = new Random();
  let session = "";
  const [count, endMs] = [spans / SPANS_PER_TRACE, Date.now()];
  for (let first = 0; first < count; first += TRACES_PER_BATCH) {
    const ageOf = (number: number) => days * DAY_MS * (1 - number / count);
    const traces = Array.from({ length: Math.min(TRACES_PER_BATCH, count - first) }, (_, index) => {
      const [number, traceId] = [first + index, random.hex(16)];
      const spans = agentTrace(random, traceId, endMs - ageOf(number));
      if (number % TRACES_PER_SESSION === 0) session = `session-${random.hex(6)}`;
      for (const { attributes } of spans) attributes[Attr.sessionId] &&= session;
      for (const call of spans.filter(isCall)) amend(call, spans, random, ageOf(number));
      return { number, traceId, spans };
    });
    const release = `1.${Math.floor((days * DAY_MS - ageOf(first)) / (7 * DAY_MS))}`;
    const batch = traces.flatMap((trace) => trace.spans);
    yield { traces, body: encode(batch, release) };
  }
}

const isCall = ({ attributes }: BenchSpan) => attributes[Attr.operation] === Operation.call;
const toolOf = ({ attributes }: BenchSpan) => `${attributes[Attr.toolName]}`;
const hashOf = (tool: string) => Buffer.from(tool).toString("hex");

function amend(call: BenchSpan, trace: BenchSpan[], random: Random, ageMs: number): void {
  const tool = toolOf(call);
  call.attributes[Attr.policy] = hashOf(tool);
  if (SLOWED.tools.includes(tool) && ageMs < SLOWED.forMs) call.durationMs *= SLOWED.times;
  if (random.next() >= FAILED_SHARE) return;

  const failure = { [Attr.outcome]: "failed", [Attr.failure]: "transient", [Attr.completeness]: 0 };
  for (const span of [call, ...trace.filter(({ parentSpanId }) => parentSpanId === call.spanId)]) {
    span.failed = true;
    Object.assign(span.attributes, failure);
  }
  call.attributes[Attr.fallbackServed] = false;
  delete call.attributes[Attr.servedBy];
}

function policyOf(name: string) {
  const strategies = ["api", "cache"].map((name) => ({ name, timeoutMs: 2000, run: () => 1 }));
  const { policy } = defineTool({ name, effect: "read", strategies });
  return { formatVersion: 1, name, version: "", description: "", policy };
}

async function change(url: string, method: string, path: string, body: object): Promise<void> {
  const response = await fetch(`${url}/api/v1/${path}`, {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  assert.equal(response.status, 200, await response.text());
}
