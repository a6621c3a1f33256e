import assert from "node:assert/strict";
import { Operation } from "@belay/sdk/conventions";
import { send, sendAll } from "./client.ts";
import { introduce } from "./compare.ts";
import { belay } from "./contenders/belay.ts";
import type { Contender } from "./contenders/contender.ts";
import { askMlflow, EXPERIMENT, MLFLOW_SPANS, mlflow } from "./contenders/mlflow.ts";
import { percentile, rounded, timeMs } from "./figures.ts";
import { buildLoad, type Load } from "./load.ts";
import { DAY_MS } from "./loads/catalogue.ts";
import { spansIn } from "./loads/sent-spans.ts";
import { CLIENTS } from "./measure-ingest.ts";
import { options } from "./options.ts";
import { inScratch } from "./scratch.ts";
import { cpuOnceIdle } from "./usage.ts";

const [WARM_UPS, SAMPLES] = [10, 100];
const PAGE = 50;
const TOOL = "lookup_7";
const CALL = `${Operation.call} ${TOOL}`;
const RANKS = [50, 95, 99];
/** Belay's timeline has a bucket for each day at this length. */
const DAYS = 90;
const toMs = Math.floor(Date.now() / DAY_MS) * DAY_MS;
const fromMs = toMs - DAYS * DAY_MS;

/** The ids of the newest traces, and the percentiles of one tool's latency on each day with calls. */
interface Reads {
  list(url: string): Promise<string[]>;
  percentiles(url: string): Promise<number[][]>;
}

const BELAY: Reads = {
  async list(url) {
    const { traces } = JSON.parse(await send(`${url}/api/v1/traces?limit=${PAGE}`));
    return traces.map(({ traceId }: { traceId: string }) => traceId);
  },
  async percentiles(url) {
    const [from, to] = [fromMs, toMs].map((ms) => new Date(ms).toISOString());
    const { buckets }: { buckets: { figures: { latencyMs: Record<string, number> } | null }[] } =
      JSON.parse(await send(`${url}/api/v1/timeline?from=${from}&to=${to}&tool=${TOOL}`));
    return buckets.flatMap(({ figures }) =>
      figures ? [RANKS.map((rank) => figures.latencyMs[`p${rank}`] ?? 0)] : [],
    );
  },
};

const MLFLOW: Reads = {
  async list(url) {
    const answer = await askMlflow(url, "search", {
      locations: [{ type: "MLFLOW_EXPERIMENT", mlflow_experiment: { experiment_id: EXPERIMENT } }],
      max_results: PAGE,
    });
    const { traces }: { traces: { trace_id: string }[] } = JSON.parse(answer);
    return traces.map(({ trace_id }) => trace_id.replace("tr-", ""));
  },
  async percentiles(url) {
    const answer = await askMlflow(url, "metrics", {
      experiment_ids: [EXPERIMENT],
      view_type: "SPANS",
      metric_name: "latency",
      aggregations: RANKS.map((rank) => ({
        aggregation_type: "PERCENTILE",
        percentile_value: rank,
      })),
      filters: [`span.name = '${CALL}'`],
      time_interval_seconds: DAY_MS / 1000,
      start_time_ms: fromMs,
      end_time_ms: toMs,
    });
    const days: { values: Record<string, number> }[] = JSON.parse(answer).data_points;
    return days.map(({ values }) => RANKS.map((rank) => values[`P${rank}.0`] ?? 0));
  },
};

/** Both get the same spans, and must give the right answers. One is timed while the other is gone. */
export async function benchmarkMlflowReads(): Promise<void> {
  const [own, peer] = [await belay(), await mlflow()];
  if (!peer) return;
  introduce([own, peer]);
  const spans = options.spans ?? MLFLOW_SPANS;
  // The margin keeps the last trace's calls inside the range.
  const load = buildLoad({ spans, overMs: DAYS * DAY_MS - 60_000, endMs: toMs - 60_000 });
  const [ours, theirs] = [await timeIn(own, BELAY, load), await timeIn(peer, MLFLOW, load)];
  const row = (read: keyof Reads, share: number) => {
    const [ourMs, theirMs] = [percentile(ours[read], share), percentile(theirs[read], share)];
    return {
      "Belay, ms": rounded(ourMs),
      "MLflow, ms": rounded(theirMs),
      "times faster": rounded(theirMs / ourMs),
    };
  };
  console.table({
    [`the newest ${PAGE} traces, p50`]: row("list", 0.5),
    [`the newest ${PAGE} traces, p95`]: row("list", 0.95),
    [`percentiles for ${DAYS} days, p50`]: row("percentiles", 0.5),
    [`percentiles for ${DAYS} days, p95`]: row("percentiles", 0.95),
  });
}

function timeIn(contender: Contender, reads: Reads, load: Load) {
  return inScratch(async (folder) => {
    const server = await contender.start(folder, { isJson: false, gzip: false, login: false });
    try {
      await sendAll(load.bodies.values(), CLIENTS, server.post);
      await cpuOnceIdle(server);
      assert.deepEqual(await reads.list(server.url), load.traceIds.slice(-PAGE).reverse());
      checkPercentiles(await reads.percentiles(server.url), load);
      return {
        list: await sample(() => reads.list(server.url)),
        percentiles: await sample(() => reads.percentiles(server.url)),
      };
    } finally {
      await server.stop();
    }
  });
}

async function sample(read: () => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  while (times.length < WARM_UPS + SAMPLES) times.push(await timeMs(read));
  return times.slice(WARM_UPS);
}

/** MLflow interpolates in whole ms, and Belay has bins, so each must lie near the true rank. */
function checkPercentiles(answer: number[][], { bodies }: Load): void {
  const days = Array.from({ length: DAYS }, (): number[] => []);
  for (const span of bodies.flatMap((body) => spansIn(body))) {
    if (span.name !== CALL) continue;
    const startMs = Number(span.startTimeUnixNano) / 1e6;
    days[Math.floor((startMs - fromMs) / DAY_MS)]?.push(
      Number(span.endTimeUnixNano) / 1e6 - startMs,
    );
  }
  for (const [day, latencies] of days.filter(({ length }) => length > 0).entries()) {
    latencies.sort((a, b) => a - b);
    for (const [at, rank] of RANKS.entries()) {
      const place = (rank / 100) * (latencies.length - 1);
      const [low = 0, high = 0] = [latencies[Math.floor(place)], latencies[Math.ceil(place)]];
      const given = answer[day]?.[at] ?? Number.NaN;
      assert.ok(
        given >= 0.99 * low - 1 && given <= 1.01 * high + 1,
        `p${rank} of day ${day}: ${given}`,
      );
    }
  }
}
