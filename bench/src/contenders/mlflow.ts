import assert from "node:assert/strict";
import { join } from "node:path";
import { Operation } from "@belay/sdk/conventions";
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
    about: `${found.version} on SQLite, with one worker, OTLP`,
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
  async function points(metric_name: string, aggregation_type: string, query: object) {
    const answer = await askMlflow(url, "metrics", {
      experiment_ids: [EXPERIMENT],
      metric_name,
      aggregations: [{ aggregation_type }],
      ...query,
    });
    const found: { dimensions?: { span_name: string }; values: Record<string, number> }[] =
      JSON.parse(answer).data_points;
    return (namePrefix = "") =>
      found
        .filter(({ dimensions }) => (dimensions?.span_name ?? "").startsWith(namePrefix))
        .reduce((sum, { values }) => sum + (values[aggregation_type] ?? 0), 0);
  }
  const ofTraces = async (metric: string, aggregation: string) =>
    (await points(metric, aggregation, { view_type: "TRACES" }))();
  // Its metrics know no type for a span that came by OTLP, so names stand in.
  const ofSpans = (...filters: string[]) =>
    points("span_count", "COUNT", { view_type: "SPANS", dimensions: ["span_name"], filters });

  const [named, failed] = [await ofSpans(), await ofSpans("span.status = 'ERROR'")];
  const stored = {
    traces: await ofTraces("trace_count", "COUNT"),
    spans: named(),
    errorSpans: failed(),
    toolCalls: named(Operation.call),
    modelCalls: named(Operation.model),
    inputTokens: await ofTraces("input_tokens", "SUM"),
    outputTokens: await ofTraces("output_tokens", "SUM"),
  };
  assert.deepEqual(stored, expected);
}
