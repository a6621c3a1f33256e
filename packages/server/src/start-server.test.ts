import { once } from "node:events";
import { StoreBusyError } from "@belay/store";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { asJson, request, span } from "../../ingest/src/test-support/otlp.ts";
import { startServer } from "./index.ts";
import { openRequest, startTestServer } from "./test-support/test-server.ts";

const JSON_TYPE = { "content-type": "application/json" };
const body = asJson(request([span()]));

let server;
beforeAll(async () => {
  server = await startTestServer({
    pages: ({ url }, response) => void response.end(`page ${url}`),
  });
});
afterAll(() => server.stop());
afterEach(() => vi.restoreAllMocks());

const listen = (options) =>
  startServer({ store: server.store, host: "127.0.0.1", port: 0, ...options });

async function statusOf(method, path, headers) {
  const { outgoing, answer } = openRequest(server.url + path, method, { ...JSON_TYPE, ...headers });
  outgoing.end();
  return (await answer).status;
}

it("hands other paths to the pages, under the security headers", async () => {
  const response = await fetch(`${server.url}/traces?q=tea`);
  expect(await response.text()).toBe("page /traces?q=tea");
  expect(response.headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  expect(response.headers.get("x-content-type-options")).toBe("nosniff");
  expect(await statusOf("HEAD", "/traces")).toBe(200);
});

describe("the loopback guard", () => {
  it.each(["localhost:9000", "LOCALHOST", "[::1]:4318", "belay.localhost"])(
    "lets the host %s in",
    async (host) => {
      expect(await statusOf("GET", "/api/health", { host })).toBe(200);
    },
  );

  it.each(["example.com", "127.0.0.1.example.com", "localhost.example.com:4318"])(
    "keeps the host %s from the pages, the API and ingest",
    async (host) => {
      expect(await statusOf("GET", "/", { host })).toBe(403);
      expect(await statusOf("GET", "/api/v1/traces", { host })).toBe(403);
      expect(await statusOf("POST", "/v1/traces", { host })).toBe(403);
    },
  );

  it.each([
    { origin: "https://example.com" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
  ])("refuses a write with %j", async (headers) => {
    expect(await statusOf("POST", "/v1/traces", headers)).toBe(403);
    expect(await statusOf("POST", "/", headers)).toBe(403);
  });

  it("allows a write from its own pages, and a link from anywhere", async () => {
    const own = { origin: server.url, "sec-fetch-site": "same-origin" };
    expect(await statusOf("POST", "/v1/traces", own)).toBe(200);
    expect(await statusOf("GET", "/", { "sec-fetch-site": "cross-site" })).toBe(200);
  });
});

describe("starting and stopping", () => {
  it("refuses a port in use", async () => {
    const port = Number(new URL(server.url).port);
    await expect(listen({ port })).rejects.toThrow(`Port ${port} on 127.0.0.1 is already in use`);
  });

  it.each([
    [{ host: "0.0.0.0" }],
    [{ login: true }],
    [{ publicUrl: "https://belay.example.com" }],
    [{ proxies: 1 }],
  ])("requires login with %j", async (options) => {
    const { url, close } = await listen(options);
    const { status } = await fetch(`http://127.0.0.1:${new URL(url).port}/api/v1/summary`);
    await close();
    expect(status).toBe(401);
  });

  it("takes a lower limit on bodies", async () => {
    const { url, close } = await listen({ maxBodyBytes: 10 });
    const response = await fetch(`${url}/v1/traces`, { method: "POST", headers: JSON_TYPE, body });
    await close();
    expect(response.status).toBe(413);
  });

  it("stores and answers a request that is in flight", async () => {
    const { url, close } = await listen();
    const headers = { ...JSON_TYPE, "x-belay-project": "draining", expect: "100-continue" };
    const { outgoing, answer } = openRequest(`${url}/v1/traces`, "POST", headers);
    await once(outgoing, "continue");

    const closed = close();
    outgoing.end(body);

    expect((await answer).status).toBe(200);
    await closed;
    expect(await server.read("summary?project=draining")).toMatchObject({ spans: 1 });
  });
});

describe("when the store fails", () => {
  it("answers 503 everywhere while the database is down", async () => {
    const down = await startTestServer();
    await down.closeStore();
    const paths = ["health", "v1/summary", "v1/tools", "v1/traces", "v1/timeline", "v1/projects"];
    const responses = await Promise.all([
      down.post(body),
      ...paths.map((path) => fetch(`${down.url}/api/${path}`)),
    ]);
    const answers = responses.map(({ status, headers }) => [status, headers.get("retry-after")]);
    expect(answers).toEqual(responses.map(() => [503, "1"]));
    expect(await responses[0].json()).toMatchObject({ code: 14 });
    await down.stop();
  });

  it("answers 503 while it is busy", async () => {
    vi.spyOn(server.store, "writeSpans").mockRejectedValue(new StoreBusyError());
    expect((await server.post(body)).status).toBe(503);
  });

  it("keeps the data that a bug quotes out of the log and the response", async () => {
    const log = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    vi.spyOn(server.store, "writeSpans").mockRejectedValue(new TypeError("bad:\n    at payload"));
    const response = await server.post(body);
    expect(response.status).toBe(500);
    expect(log.mock.calls.join()).toMatch(/"TypeError","stack".*start-server\.test/);
    expect(log.mock.calls.join() + (await response.text())).not.toContain("payload");
  });
});
