import { gzipSync } from "node:zlib";
import { DatabaseUnavailableError, StoreBusyError } from "@belay/store";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import {
  asJson,
  hexId,
  request,
  START_NS,
  span,
  TRACE_ID,
} from "../../../ingest/src/test-support/otlp.ts";
import { openRequest, startTestServer } from "../test-support/test-server.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());
afterEach(() => vi.restoreAllMocks());

const upload = (project, body) =>
  fetch(`${server.url}/api/v1/import?project=${project}`, { method: "POST", body });
const download = (query) => fetch(`${server.url}/api/v1/export?${query}`);
const one = asJson(request([span()]));

describe("POST /api/v1/import", () => {
  it("says what was stored, already there and turned away", async () => {
    const bad = asJson(request([span({}, { spanId: hexId(0) })]));
    const response = await upload("tally", gzipSync([one, "oops", bad, one].join("\n")));
    expect(await response.json()).toEqual({
      stored: 1,
      duplicates: 1,
      refused: 1,
      unread: 1,
      traces: 1,
      traceId: TRACE_ID,
      from: "2026-03-04T05:06:00Z",
      to: "2026-03-04T05:07:00Z",
      problems: [
        {
          reason: expect.stringContaining("not OTLP"),
          spans: 0,
          places: ["line 2"],
          morePlaces: 0,
        },
        { reason: "the span id is all zeros", spans: 1, places: ["line 3"], morePlaces: 0 },
      ],
      warnings: [],
    });
  });

  it.each([
    ["", 400, "it is empty"],
    [Buffer.from("PK\x03\x04".padEnd(20_000_000)), 400, "zip archive"],
    [new FormData(), 415, "not a form"],
  ])("names what is wrong with a body that has no spans (%#)", async (body, status, cause) => {
    const response = await upload("none", body);
    expect(response.status).toBe(status);
    expect((await response.json()).error.message).toContain(cause);
  });

  it("stores the start of a file before its end has come", async () => {
    const { outgoing, answer } = openRequest(`${server.url}/api/v1/import?project=early`, "POST");
    for (let id = 1; id <= 2010; id++) {
      outgoing.write(`${asJson(request([span({}, { spanId: hexId(id) })]))}\n`);
    }
    const spans = async () => (await server.read("summary?project=early")).spans;
    await expect.poll(spans, { timeout: 30_000 }).toBe(2000);
    outgoing.end();
    expect(JSON.parse((await answer).body)).toMatchObject({ stored: 2010 });
  });

  it("waits for a busy store, but not for a dead database", async () => {
    const writes = vi.spyOn(server.store, "writeSpans").mockRejectedValueOnce(new StoreBusyError());
    expect(await (await upload("busy", one)).json()).toMatchObject({ stored: 1 });
    writes.mockRejectedValueOnce(new DatabaseUnavailableError());
    expect((await upload("busy", one)).status).toBe(503);
  });
});

describe("GET /api/v1/export", () => {
  const MINUTE_NS = 60_000_000_000n;
  const call = (minute) =>
    span(
      { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": minute % 2 ? "odd" : "even" },
      {
        traceId: hexId(minute + 1, 32),
        startTimeUnixNano: String(START_NS + BigInt(minute) * MINUTE_NS),
      },
    );
  const copy = async (query, project) => {
    const file = Buffer.from(await (await download(`project=all&${query}`)).arrayBuffer());
    return (await upload(project, file)).json();
  };

  // More traces than a page of them, and one trace with more chunks than a read takes.
  beforeAll(async () => {
    await upload("all", asJson(request(Array.from({ length: 600 }, (_, minute) => call(minute)))));
    for (let id = 2; id <= 61; id++) {
      await upload("all", asJson(request([{ ...call(300), spanId: hexId(id) }])));
    }
  });

  it.each(["jsonl", "protobuf"])("writes every span once, as %s", async (format) => {
    expect(await copy(`format=${format}`, format)).toMatchObject({ stored: 660, duplicates: 0 });
    expect(await server.read(`tools?project=${format}`)).toEqual(
      await server.read("tools?project=all"),
    );
  });

  it.each([
    ["tool=odd", 300],
    ["from=2026-03-04T05:10Z&to=2026-03-04T05:20Z", 10],
    [`traceId=${hexId(301, 32)}`, 61],
  ])("takes the filter %s", async (query, stored) => {
    expect(await copy(query, `only-${stored}`)).toMatchObject({ stored });
  });

  it("writes lines that the OTLP endpoint takes as they are", async () => {
    const line = await (await download(`project=all&traceId=${hexId(1, 32)}`)).text();
    const response = await server.post(line, { "x-belay-project": "strict" });
    expect(response.headers.get("x-belay-spans-stored")).toBe("1");
    expect(await response.json()).toEqual({});
  });

  it.each([
    [`traceId=${hexId(9999, 32)}`, 404],
    ["format=csv", 400],
    ["from=2027-01-02&to=2027-01-01", 400],
  ])("refuses %s", async (query, status) => {
    expect((await download(`project=all&${query}`)).status).toBe(status);
  });

  it("breaks off, and does not seem whole, if the database fails on the way", async () => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    vi.spyOn(server.store, "exportSpans").mockImplementation(async function* () {
      yield new Uint8Array();
      throw new DatabaseUnavailableError();
    });
    await expect(download("project=all").then((response) => response.text())).rejects.toThrow();
  });
});
