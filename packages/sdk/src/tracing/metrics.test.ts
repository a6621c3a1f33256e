import { metrics } from "@opentelemetry/api";
import { metrics as sdk } from "@opentelemetry/sdk-node";
import { expect, it } from "vitest";
import { partial } from "../index.ts";
import { after, chainOf, fails, virtualTime } from "../test-support/harness.ts";

it("records the metrics of a call, once a meter provider is registered", async () => {
  const clock = virtualTime({ jitter: 0 });
  const tool = chainOf([
    { run: fails(503), retry: { attempts: 2 } },
    { run: () => 1, when: () => false },
    () => partial(1, { completeness: 0.2 }),
    after(1500, () => partial(1, { completeness: 0.8 })),
  ]);
  await clock.run(tool.call({}));

  const reader = new (class extends sdk.MetricReader {
    async onForceFlush() {}
    async onShutdown() {}
  })();
  metrics.setGlobalMeterProvider(new sdk.MeterProvider({ readers: [reader] }));
  await clock.run(tool.call({}));

  const collected = (await reader.collect()).resourceMetrics.scopeMetrics[0].metrics;
  const lines = collected.flatMap(({ descriptor, dataPoints }) =>
    dataPoints.map(
      ({ attributes, value }) =>
        `${descriptor.name} ${new URLSearchParams(attributes)} ${value.sum ?? value}`,
    ),
  );
  expect(lines.sort()).toEqual([
    "agent_chain_latency_seconds chain_name=lookup&final_outcome=partial 1.5",
    "agent_fallback_activations_total chain_name=lookup&strategy_name=c&served=false 1",
    "agent_fallback_activations_total chain_name=lookup&strategy_name=d&served=true 1",
    "agent_strategy_skips_total chain_name=lookup&strategy_name=b&reason=condition 1",
    "agent_tool_completeness_score chain_name=lookup&strategy_name=a 0",
    "agent_tool_completeness_score chain_name=lookup&strategy_name=c 0.2",
    "agent_tool_completeness_score chain_name=lookup&strategy_name=d 0.8",
    "agent_tool_executions_total chain_name=lookup&strategy_name=a&outcome=transient 2",
    "agent_tool_executions_total chain_name=lookup&strategy_name=c&outcome=partial 1",
    "agent_tool_executions_total chain_name=lookup&strategy_name=d&outcome=partial 1",
  ]);
  expect(
    collected.flatMap(({ dataPoints }) => dataPoints[0].value.buckets?.boundaries.join() ?? []),
  ).toEqual(["0,0.25,0.5,0.75,0.9,0.95,1", "0.1,0.5,1,2,5,10,30"]);
});
