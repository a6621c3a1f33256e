import { Agent } from "node:http";
import { connect } from "node:net";
import { DEFAULT_URL } from "@belay/sdk/conventions";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { startTestServer } from "../test-support/test-server.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());
afterEach(() => vi.unstubAllEnvs());

it.each([
  ["protobuf", "none", ProtobufExporter],
  ["protobuf", "gzip", ProtobufExporter],
  ["JSON", "none", JsonExporter],
  ["JSON", "gzip", JsonExporter],
])("charts a tool call from the %s exporter with no settings (%s)", async (name, zip, Exporter) => {
  if (zip === "gzip") vi.stubEnv("OTEL_EXPORTER_OTLP_COMPRESSION", zip);
  // The real port may be a developer's own Belay, so only the socket is led elsewhere.
  const dialled = [];
  const agent = new Agent();
  agent.createConnection = ({ host, port }) => {
    dialled.push(`${host}:${port}`);
    return connect(Number(new URL(server.url).port), "127.0.0.1");
  };
  const exporter = new Exporter({ httpAgentOptions: () => agent });
  const provider = new BasicTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });
  const tool = `${name}-${zip}`;
  const attributes = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": tool };
  provider.getTracer("tests").startSpan(`execute_tool ${tool}`, { attributes }).end();
  await provider.shutdown();

  expect(dialled).toEqual([`localhost:${new URL(DEFAULT_URL).port}`]);
  const { tools } = await server.read("tools");
  expect(tools).toContainEqual(expect.objectContaining({ name: tool, calls: 1 }));
});
