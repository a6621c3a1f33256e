import { gzipSync } from "node:zlib";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { PbfReader } from "pbf";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { asJson, asProtobuf, hexId, request, span } from "../../../ingest/src/test-support/otlp.ts";
import { openRequest, startTestServer } from "../test-support/test-server.ts";

const PROTOBUF = { "content-type": "application/x-protobuf" };
const GZIP = { "content-encoding": "gzip" };
const MIB = 1024 * 1024;
const into = (project) => ({ "x-belay-project": project });
const oneBadSpan = request([span(), span({}, { spanId: hexId(0) })]);

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());

/** A protobuf message's fields by number. */
function fieldsOf(bytes) {
  return new PbfReader(bytes).readFields((number, fields, reader) => {
    fields[number] = reader.type === 0 ? reader.readVarint() : Buffer.from(reader.readBytes());
  }, {});
}

it.each([
  ["protobuf", ProtobufExporter, "none"],
  ["protobuf", ProtobufExporter, "gzip"],
  ["json", JsonExporter, "none"],
  ["json", JsonExporter, "gzip"],
])("stores what the stock %s exporter sends (%#)", async (encoding, Exporter, compression) => {
  const project = `${encoding}-${compression}`;
  const url = `${server.url}/v1/traces`;
  const exporter = new Exporter({ url, compression, headers: into(project) });
  const provider = new BasicTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });
  const attributes = { text: "søk", count: -7, ratio: 0.25, flag: true, list: ["a", "b"] };
  const sent = provider.getTracer("tests").startSpan("work", { attributes });
  sent.setAttribute("api_key", "hunter2").addEvent("retry", { after: 2 });
  sent.setStatus({ code: 2, message: "no stock" }).end();
  await provider.shutdown();

  const { traceId, spanId } = sent.spanContext();
  expect((await server.read(`traces/${traceId}?project=${project}`)).spans).toMatchObject([
    {
      spanId,
      attributes: { ...attributes, api_key: "[redacted]" },
      events: [{ name: "retry", attributes: { after: 2 } }],
      status: { code: "error", message: "no stock" },
    },
  ]);
});

describe("success", () => {
  it.each([
    ["application/json", asJson(request([span()])), "{}"],
    ["application/json", "{}", "{}"],
    ["application/json", "", "{}"],
    ["application/x-protobuf", asProtobuf(request([span()])), ""],
    ["application/x-protobuf", "", ""],
  ])("is an empty response in the request's encoding, %s (%#)", async (type, body, expected) => {
    const response = await server.post(body, { "content-type": `${type}; charset=utf-8` });
    expect(response.status).toBe(200);
    expect(response.headers.get("content-type")).toBe(type);
    expect(await response.text()).toBe(expected);
  });

  it("counts a span that is sent again once, in whichever encoding", async () => {
    const countsOf = ({ headers }) =>
      ["stored", "duplicate"].map((name) => headers.get(`x-belay-spans-${name}`));
    const first = await server.post(asJson(request([span()])), into("twice"));
    const again = await server.post(asProtobuf(request([span()])), {
      ...PROTOBUF,
      ...into("twice"),
    });
    expect([countsOf(first), countsOf(again)].join(" ")).toBe("1,0 0,1");
    expect(await server.read("summary?project=twice")).toMatchObject({ traces: 1, spans: 1 });
  });
});

describe("partial success", () => {
  const errorMessage = "1 span refused: the span id is all zeros";

  it("keeps the good spans, and says why the others were refused", async () => {
    const response = await server.post(asJson(oneBadSpan), into("partial"));
    expect(response.status).toBe(200);
    expect(await response.json()).toEqual({ partialSuccess: { rejectedSpans: "1", errorMessage } });
    expect(await server.read("summary?project=partial")).toMatchObject({ spans: 1 });
  });

  it("is reported in protobuf too", async () => {
    const response = await server.post(asProtobuf(oneBadSpan), PROTOBUF);
    const partialSuccess = fieldsOf(fieldsOf(await response.arrayBuffer())[1]);
    expect(partialSuccess).toEqual({ 1: 1, 2: Buffer.from(errorMessage) });
  });

  it("carries a warning, with no rejected spans", async () => {
    const { partialSuccess } = await (await server.post('{"batches":[]}')).json();
    expect(partialSuccess.rejectedSpans).toBe("0");
    expect(partialSuccess.errorMessage).toContain('spells it "resourceSpans"');
  });
});

describe("a refusal", () => {
  it.each([
    [400, "invalid JSON", "{", {}],
    [400, "invalid gzip", "{}", GZIP],
    [400, "trace id is all zeros", asJson(request([span({}, { traceId: hexId(0, 32) })])), {}],
    [400, '"x-belay-project" must be', "{}", into("no spaces")],
    [415, "Content-Type must be", "{}", { "content-type": "text/plain" }],
    [415, "Content-Encoding must be", "{}", { "content-encoding": "br" }],
  ])("is %i with a Status that says %j", async (status, cause, body, headers) => {
    const response = await server.post(body, headers);
    expect(response.status).toBe(status);
    expect(await response.json()).toMatchObject({
      code: 3,
      message: expect.stringContaining(cause),
    });
  });

  it("of protobuf is a Status in protobuf, with a BadRequest", async () => {
    const response = await server.post(asProtobuf(oneBadSpan).subarray(0, 50), PROTOBUF);
    expect([response.status, response.headers.get("content-type")]).toEqual([
      400,
      "application/x-protobuf",
    ]);
    const status = fieldsOf(await response.arrayBuffer());
    const detail = fieldsOf(status[3]);
    expect(String(status[2])).toContain("cut short");
    expect(String(detail[1])).toBe("type.googleapis.com/google.rpc.BadRequest");
    expect(fieldsOf(fieldsOf(detail[2])[1])[2]).toEqual(status[2]);
  });

  it("of another method or signal says what is taken", async () => {
    const get = await fetch(`${server.url}/v1/traces`);
    const logs = await fetch(`${server.url}/v1/logs`, { method: "POST" });
    expect([get.status, get.headers.get("allow"), logs.status]).toEqual([405, "POST", 404]);
    expect((await logs.json()).message).toContain("traces only");
  });
});

describe("the limit of 64 MiB", () => {
  const open = (headers) =>
    openRequest(`${server.url}/v1/traces`, "POST", { ...PROTOBUF, ...headers });

  it("refuses a declared length before the body is sent", async () => {
    const { outgoing, answer } = open({ "content-length": String(64 * MIB + 1) });
    outgoing.flushHeaders();
    expect(await answer).toEqual({ status: 413, body: expect.stringContaining("67,108,864") });
    outgoing.destroy();
  });

  it("refuses a chunked body before it ends", async () => {
    const { outgoing, answer } = open({ connection: "keep-alive" });
    outgoing.write(Buffer.alloc(64 * MIB + 1));
    expect((await answer).status).toBe(413);
    outgoing.destroy();
  });

  it("holds after decompression, to the byte", async () => {
    const padded = (size) => gzipSync(Buffer.alloc(size, " ").fill("{}", 0, 2), { level: 1 });
    expect((await server.post(padded(64 * MIB), GZIP)).status).toBe(200);
    expect((await server.post(padded(64 * MIB + 1), GZIP)).status).toBe(413);
  });
});
