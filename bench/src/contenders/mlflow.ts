import assert from "node:assert/strict";
import { join } from "node:path";
import { AS_JSON, send } from "../client.ts";
import type { Load } from "../load.ts";
import { usageOf } from "../usage.ts";
import { condaPackage } from "./conda.ts";
import { type Contender, headersFor } from "./contender.ts";
import { freePorts, launch } from "./program.ts";

export const MLFLOW_SPANS = 20_000;
export const EXPERIMENT = "0";

export async function mlflow(): Promise<Contender | undefined> {
  const found = await condaPackage("mlflow", "3.10");
  if (!found) return undefined;
  return {
    name: "MLflow",
    about: `${found.version} on SQLite, OTLP`,
    maxSpans: MLFLOW_SPANS,
    encode: (body) => body,
    async start(folder, delivery) {
      const { port } = await freePorts("port");
      const url = `http://127.0.0.1:${port}`;
      const { pid, stop } = await launch({
        command: [
          join(found.bin, "mlflow"),
          "server",
          "--host=127.0.0.1",
          `--port=${port}`,
          `--backend-store-uri=sqlite:///${folder}/mlflow.db`,
          "--workers=1",
        ],
        cwd: folder,
        env: {
          PATH: `${found.bin}:${process.env.PATH}`,
          MLFLOW_DISABLE_TELEMETRY: "true",
          MLFLOW_SERVER_ENABLE_JOB_EXECUTION: "false",
        },
        probe: () => send(`${url}/api/2.0/mlflow/experiments/get?experiment_id=${EXPERIMENT}`),
      });
      const headers = { ...headersFor(delivery), "x-mlflow-experiment-id": EXPERIMENT };
      return {
        url,
        usage: async () => usageOf(pid),
        post: (body) => send(`${url}/v1/traces`, body, headers),
        check: (load) => checkMetrics(url, load),
        stop,
      };
    },
  };
}

export function askMlflow(url: string, route: string, query: object): Promise<string> {
  const body = Buffer.from(JSON.stringify(query));
  return send(`${url}/api/3.0/mlflow/traces/${route}`, body, AS_JSON);
}

async function checkMetrics(url: string, { expected }: Load): Promise<void> {
  async function total(view: string, metric: string, aggregation: string, filters: string[] = []) {
    const answer = await askMlflow(url, "metrics", {
      experiment_ids: [EXPERIMENT],
      view_type: view,
      metric_name: metric,
      aggregations: [{ aggregation_type: aggregation }],
      filters,
    });
    return JSON.parse(answer).data_points?.[0]?.values[aggregation];
  }
  const spans = (...filters: string[]) => total("SPANS", "span_count", "COUNT", filters);
  const stored = {
    traces: await total("TRACES", "trace_count", "COUNT"),
    spans: await spans(),
    errorSpans: await spans("span.status = 'ERROR'"),
    toolCalls: await spans("span.type = 'TOOL'"),
    modelCalls: await spans("span.type = 'CHAT_MODEL'"),
    inputTokens: await total("TRACES", "input_tokens", "SUM"),
    outputTokens: await total("TRACES", "output_tokens", "SUM"),
  };
  assert.deepEqual(stored, expected);
}
