import assert from "node:assert/strict";
import { type Headers, send } from "../client.ts";
import type { Load } from "../load.ts";
import { spansIn } from "../loads/sent-spans.ts";
import { commandOutput, type Server, startServer } from "../server.ts";
import { checkSummary } from "../summary.ts";
import { type Contender, type Delivery, headersFor, type Running } from "./contender.ts";

export async function belay(): Promise<Contender> {
  return {
    name: "Belay",
    about: `${await commandOutput(["--version"])} on Node ${process.versions.node}, embedded database, OTLP`,
    encode: (body) => body,
    async start(folder, delivery) {
      if (!delivery.login) return asRunning(await startServer(folder), delivery);
      const [writer, reader] = [await newKey(folder, "agent"), await newKey(folder, "read")];
      const server = await startServer(folder, ["--login"]);
      return asRunning(server, delivery, { writer, reader });
    },
  };
}

export function asRunning(
  server: Server,
  delivery: Delivery,
  { writer, reader }: { writer?: Headers; reader?: Headers } = {},
): Running {
  const headers = { ...headersFor(delivery), ...writer };
  const noneRefused = delivery.isJson ? "{}" : "";
  return {
    ...server,
    async post(body) {
      assert.equal(await send(`${server.url}/v1/traces`, body, headers), noneRefused);
    },
    untilQueryable: ({ expected }) => checkSummary(server.url, expected, reader),
    check: (load) => checkLastRequest(server, load, reader),
  };
}

async function newKey(folder: string, scope: string): Promise<Headers> {
  const key = await commandOutput(["keys", "create", "--scope", scope, "--data", folder]);
  return { authorization: `Bearer ${key}` };
}

/** The summary comes from the rollups. This shows that the spans themselves come back too. */
async function checkLastRequest({ url }: Server, { bodies, isJson }: Load, headers?: Headers) {
  const sent = bodies.slice(-1).flatMap((body) => spansIn(body, isJson));
  const stored = new Map<string, unknown>();
  for (const traceId of new Set(sent.map((span) => span.traceId))) {
    const { spans } = JSON.parse(await send(`${url}/api/v1/traces/${traceId}`, undefined, headers));
    for (const { spanId, attributes } of spans) stored.set(spanId, attributes);
  }
  for (const { spanId, attributes } of sent)
    assert.deepEqual(stored.get(spanId), { ...attributes });
}
