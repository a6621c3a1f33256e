import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { send } from "../client.ts";
import type { Load } from "../load.ts";
import { spansIn } from "../loads/sent-spans.ts";
import { Recount } from "../summary.ts";
import { usageOf } from "../usage.ts";
import { condaPackage } from "./conda.ts";
import { type Contender, headersFor } from "./contender.ts";
import { encodePostSpans, grpcClients } from "./jaeger-grpc.ts";
import { freePorts, launch } from "./program.ts";
import { encodeZipkin } from "./zipkin.ts";

/** The default queue drops spans. */
const QUEUE_SIZE = 200_000;
const MIN_POLL_MS = 20;
/** Faster than Jaeger saves, so that a pause never outlasts the work that is left. */
const SPANS_PER_MS = 50;
const SAVE_MS = 300_000;
const TRACES_A_READ = 100;

/** This release has no OTLP, so it gets the same spans in each of two protocols that it has. */
export async function jaeger(): Promise<{ zipkin: Contender; grpc: Contender } | undefined> {
  const found = await condaPackage("jaeger", "1.31");
  if (!found) return undefined;
  const about = `${found.version} on Badger, which acknowledges before it writes and does not fsync`;
  return {
    zipkin: {
      name: "Jaeger, Zipkin JSON",
      about,
      encode: (body, { isJson }) => encodeZipkin(spansIn(body, isJson)),
      async start(folder, delivery) {
        const { zipkinUrl, ...server } = await startJaeger(found.bin, folder);
        const headers = headersFor({ ...delivery, isJson: true });
        return { ...server, post: (body) => send(`${zipkinUrl}/api/v2/spans`, body, headers) };
      },
    },
    grpc: {
      name: "Jaeger, gRPC",
      about,
      encode: (body, { isJson }) => encodePostSpans(spansIn(body, isJson)),
      async start(folder, { gzip }) {
        const { grpcUrl, ...server } = await startJaeger(found.bin, folder);
        const { post, close } = grpcClients(grpcUrl, gzip);
        return { ...server, post, stop: () => Promise.resolve(close()).then(server.stop) };
      },
    },
  };
}

async function startJaeger(bin: string, folder: string) {
  const ports = await freePorts(
    "admin.http.host-port",
    "collector.grpc-server.host-port",
    "collector.http-server.host-port",
    "collector.zipkin.host-port",
    "http-server.host-port",
    "processor.jaeger-binary.server-host-port",
    "processor.jaeger-compact.server-host-port",
    "processor.zipkin-compact.server-host-port",
    "query.grpc-server.host-port",
    "query.http-server.host-port",
  );
  const at = (flag: keyof typeof ports) => `http://127.0.0.1:${ports[flag]}`;
  const { pid, stop } = await launch({
    command: [
      join(bin, "jaeger-all-in-one"),
      ...Object.entries(ports).map(([flag, port]) => `--${flag}=127.0.0.1:${port}`),
      "--badger.ephemeral=false",
      `--badger.directory-key=${folder}/keys`,
      `--badger.directory-value=${folder}/values`,
      `--collector.queue-size=${QUEUE_SIZE}`,
    ],
    cwd: folder,
    // Or it would trace its own queries.
    env: { SPAN_STORAGE_TYPE: "badger", JAEGER_DISABLED: "true" },
    probe: () => send(at("admin.http.host-port")),
  });
  const url = at("query.http-server.host-port");
  return {
    url,
    zipkinUrl: at("collector.zipkin.host-port"),
    grpcUrl: at("collector.grpc-server.host-port"),
    usage: async () => usageOf(pid),
    untilQueryable: ({ expected }: Load) => untilSaved(at("admin.http.host-port"), expected.spans),
    check: (load: Load) => recountStored(url, load),
    stop,
  };
}

/** Each look costs Jaeger some CPU, so it looks seldom while much is left. */
async function untilSaved(adminUrl: string, spans: number): Promise<void> {
  for (const deadline = Date.now() + SAVE_MS; Date.now() < deadline; ) {
    const metrics = await send(`${adminUrl}/metrics`);
    const sum = (name: string) =>
      [...metrics.matchAll(new RegExp(`^jaeger_\\w*${name}.* (\\S+)$`, "gm"))].reduce(
        (total, [, value]) => total + Number(value),
        0,
      );
    assert.equal(sum("spans_dropped_total"), 0, "Jaeger dropped spans: its queue was full.");
    const left = spans - sum('spans_saved_by_svc_total.*result="ok"');
    if (left <= 0) return;
    await sleep(Math.max(MIN_POLL_MS, left / SPANS_PER_MS));
  }
  throw new Error("Jaeger did not save all the spans.");
}

/** Jaeger has no sums, so every trace is read back and counted. */
async function recountStored(url: string, { traceIds, expected }: Load): Promise<void> {
  const recount = new Recount();
  for (let at = 0; at < traceIds.length; at += TRACES_A_READ) {
    const query = traceIds.slice(at, at + TRACES_A_READ).map((id) => `traceID=${id}`);
    const { data }: { data: { spans: StoredSpan[] }[] } = JSON.parse(
      await send(`${url}/api/traces?raw=true&${query.join("&")}`),
    );
    for (const { traceID, tags } of data.flatMap(({ spans }) => spans)) {
      const attributes = Object.fromEntries(tags.map(({ key, value }) => [key, value]));
      recount.add({ traceId: traceID, failed: "error" in attributes, attributes });
    }
  }
  assert.deepEqual(recount.summary(), expected);
}

interface StoredSpan {
  traceID: string;
  tags: { key: string; value: unknown }[];
}
