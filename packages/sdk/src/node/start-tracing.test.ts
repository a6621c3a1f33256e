import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { trace } from "@opentelemetry/api";
import { PbfWriter } from "pbf";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chainOf } from "../test-support/harness.ts";
import { startTracing } from "./index.ts";

/** A server that gives each reply to spans in turn, and 200 after them and to anything else. */
async function collector(...replies) {
  const requests = [];
  const otherRequests = [];
  const server = createServer(async (request, response) => {
    if (request.url !== "/v1/traces") {
      otherRequests.push(`${request.method} ${request.url}`);
      response.end("{}");
      return;
    }
    requests.push({
      headers: request.headers,
      text: String(await buffer(request)),
    });
    (replies.shift() ?? answer(200))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    otherRequests,
    server,
    close,
  };
}

function answer(status, write = undefined) {
  const body = new PbfWriter();
  write?.(body);
  return (response) => response.writeHead(status).end(body.finish());
}

function traceTo(url, options = {}) {
  const onDrop = vi.fn();
  const tracing = startTracing({ url, onDrop, ...options });
  onTestFinished(() => tracing.shutdown({ timeoutMs: 0 }));
  return { ...tracing, onDrop };
}

const tool = chainOf([(input) => input]);

describe("what is sent", () => {
  it("carries the key, the project and the resource, from options or the environment", async () => {
    const { url, requests } = await collector();
    vi.stubEnv("BELAY_URL", `${url}/`).stubEnv("BELAY_RELEASE", "v7.1");
    onTestFinished(() => vi.unstubAllEnvs());
    const tracing = traceTo(undefined, { serviceName: "shop", apiKey: "k", project: "p" });
    await tool.call({});

    expect(await tracing.flush()).toEqual({ exported: 2, queued: 0, dropped: 0 });
    expect(requests).toMatchObject([
      { headers: { authorization: "Bearer k", "x-belay-project": "p" } },
    ]);
    expect(requests[0].text).toMatch(/service\.name.*shop.*service\.version.*v7\.1/s);
  });

  it("includes a span of a nameless tracer, and leaves out only one that is malformed", async () => {
    const { url, requests } = await collector();
    const tracing = traceTo(url);
    const tracer = trace.getTracer();
    tracer.startSpan("first").addEvent().end();
    tracer.startSpan("linked to nothing", { links: [{}] }).end();
    tracer.startSpan("last").end();

    expect(await tracing.flush()).toEqual({ exported: 2, queued: 0, dropped: 1 });
    expect(requests.map(({ text }) => text).join()).toMatch(/first.*last/s);
    expect(tracing.onDrop.mock.lastCall[0].reason).toContain("a span is malformed");
  });

  it("includes a tool's policy, once, under the hash that its spans carry", async () => {
    const { url, requests, otherRequests } = await collector();
    const tracing = traceTo(url);
    await Promise.all([tool.call({}), tool.call({})]);
    await tracing.flush();
    expect(otherRequests).toEqual([expect.stringMatching(/^PUT \/api\/v1\/policies\/\w+$/)]);
    expect(requests[0].text).toContain(otherRequests[0].split("/").at(-1));
  });

  it("comes in requests of about a megabyte, also when each error holds a whole page", async () => {
    const { url, requests } = await collector();
    const tracing = traceTo(url);
    const failing = chainOf([() => Promise.reject(new Error("<p>".repeat(10_000))), () => "ok"]);
    for (let call = 0; call < 40; call++) await failing.call({});
    expect(await tracing.flush()).toEqual({ exported: 120, queued: 0, dropped: 0 });
    expect(Math.max(...requests.map(({ text }) => text.length))).toBeLessThan(1_200_000);
  });

  it("includes other libraries' spans, redacted", async () => {
    const { url, requests } = await collector();
    const tracing = traceTo(url);
    const attributes = { "url.full": "https://a.example/?token=hunter1", "db.password": "hunter2" };
    trace.getTracer("library").startSpan("GET", { attributes }).end();
    await tracing.flush();
    expect(requests[0].text).toContain("https://a.example/?token=[redacted]");
    expect(requests[0].text).not.toContain("hunter");
  });

  it.each([
    ["content is off", { content: false }],
    ["a redactor removes it", { redact: (text) => text.replaceAll("oolong", "tea") }],
    ["the redactor throws", { redact: () => JSON.parse("") }],
  ])("leaves content out when %s", async (_, options) => {
    const { url, requests } = await collector();
    const tracing = traceTo(url, options);
    await tool.call({ drink: "oolong" });
    trace
      .getTracer("library")
      .startSpan("chat", { attributes: { "input.value": "oolong" } })
      .end();
    expect(await tracing.flush()).toMatchObject({ exported: 3 });
    expect(requests[0].text).not.toContain("oolong");
  });
});

describe("a server in trouble", () => {
  it("is tried again after a 503 and after a reset", async () => {
    const { url, requests } = await collector(answer(503), (response) => response.destroy());
    const tracing = traceTo(url);
    await tool.call({});
    expect(await tracing.flush()).toEqual({ exported: 2, queued: 0, dropped: 0 });
    expect(requests).toHaveLength(3);
  });

  it("gets the spans when it comes back", async () => {
    const { url, server, close } = await collector();
    close();
    const tracing = traceTo(url);
    await tool.call({});
    expect(await tracing.flush({ timeoutMs: 600_000 })).toEqual({
      exported: 0,
      queued: 2,
      dropped: 0,
    });

    await once(server.listen(new URL(url).port, "127.0.0.1"), "listening");
    await expect.poll(() => tracing.stats().exported, { timeout: 20_000 }).toBe(2);
  });

  it("cannot hold a flush past its deadline, and what it never confirmed is reported", async () => {
    const { url, requests } = await collector(() => {});
    const tracing = traceTo(url);
    await tool.call({});
    await tracing.flush({ timeoutMs: 0 });
    await expect.poll(() => requests, { timeout: 20_000 }).toHaveLength(1);
    expect(await tracing.shutdown({ timeoutMs: 50 })).toEqual({
      exported: 0,
      queued: 0,
      dropped: 2,
    });
    expect(tracing.onDrop).toHaveBeenCalledExactlyOnceWith({
      spans: 2,
      reason: `${url} did not confirm them in time`,
      unconfirmed: true,
    });
  });

  it("is waited for by a flush with no deadline", async () => {
    const { url } = await collector((response) => setTimeout(answer(200), 50, response));
    const tracing = traceTo(url);
    await tool.call({});
    expect(await tracing.flush({ timeoutMs: Infinity })).toMatchObject({ exported: 2 });
  });

  it("cannot make the queue grow without bound", async () => {
    const { url } = await collector(() => {});
    const tracing = traceTo(url, { maxQueueBytes: 500_000 });
    for (let call = 0; call < 2000; call++) await tool.call({});
    const { queued, dropped } = tracing.stats();
    expect(queued + dropped).toBe(4000);
    expect(queued).toBeLessThan(2000);
    expect(tracing.onDrop.mock.lastCall[0].reason).toContain("the queue is full");
  });
});

describe("a refusal is counted, with the server's reason", () => {
  const partialSuccess = (_, body) => {
    body.writeVarintField(1, 1);
    body.writeStringField(2, "Too old.");
  };

  it.each([
    [
      answer(401, (body) => body.writeStringField(2, "Bad key.")),
      2,
      "the server answered 401. Bad key.",
    ],
    [
      answer(200, (body) => body.writeMessage(1, partialSuccess)),
      1,
      "the server refused them. Too old.",
    ],
    [
      (response) => response.end("<!doctype html><title>Shop</title>"),
      2,
      "the answer was not OTLP. Is the url right?",
    ],
  ])("%#", async (reply, spans, reason) => {
    const { url } = await collector(reply);
    const tracing = traceTo(url);
    await tool.call({});
    expect(await tracing.flush()).toEqual({ exported: 2 - spans, queued: 0, dropped: spans });
    expect(tracing.onDrop).toHaveBeenCalledExactlyOnceWith({ spans, reason });
  });
});

it.each([
  [{ url: "localhost:4318" }, "url must be an address"],
  [{ service: "shop" }, "did you mean serviceName?"],
  [{ project: "a\r\nb" }, "project must be printable ASCII"],
])("refuses the options %o", (options, message) => {
  expect(() => startTracing(options)).toThrow(message);
});
