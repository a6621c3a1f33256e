import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { runAgent } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { useVirtualClock } from "@belay/sdk/testing";
import type { Load } from "../load.ts";
import { Random } from "../random.ts";
import { Recount } from "../summary.ts";
import { sdkAgent } from "./sdk-agent.ts";
import { spansIn } from "./sent-spans.ts";

const RUNS_AT_ONCE = 50;
const HOUR_MS = 3_600_000;

/** The requests that the SDK's exporter sends while agents run, until there are about this many spans. */
export async function captureSdkLoad(spans: number): Promise<Load> {
  const bodies: Uint8Array[] = [];
  const sink = createServer(async (request, response) => {
    const body = await buffer(request);
    if (request.url === "/v1/traces") bodies.push(body);
    response.end();
  });
  await once(sink.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(sink.address() as AddressInfo).port}`;

  const clock = useVirtualClock({ start: Date.now() - HOUR_MS });
  const tracing = startTracing({
    url,
    serviceName: "bench",
    environment: "production",
    release: "1.0.0",
  });
  const random = new Random();
  const agent = sdkAgent(random);
  let runs = 0;
  async function keepRunning() {
    for (; tracing.stats().exported + tracing.stats().queued < spans; runs++) {
      const [sessionId, userId] = [`session-${random.hex(6)}`, `user-${random.below(10_000)}`];
      await runAgent(agent, { input: random.prose(120), sessionId, userId });
    }
  }
  await clock.run(Promise.all(Array.from({ length: RUNS_AT_ONCE }, keepRunning)));
  const { exported, queued, dropped } = await tracing.shutdown({ timeoutMs: 60_000 });
  clock.restore();
  sink.close();

  const recount = new Recount();
  for (const body of bodies) for (const span of spansIn(body)) recount.add(span);
  const expected = recount.summary();
  assert.deepEqual([expected.traces, expected.spans, queued, dropped], [runs, exported, 0, 0]);
  return { bodies, isJson: false, expected, traceIds: recount.traceIds };
}
