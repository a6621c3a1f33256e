import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import axios from "axios";
import * as undici from "undici";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  breaksOff,
  closedPort,
  closedUrl,
  hangs,
  hangsUp,
  replies,
  resets,
  serve,
} from "../test-support/servers.ts";
import { expectFailure, failureOf, toolOf } from "../test-support/verdict.ts";

const method = "POST";

function agentWith(options) {
  const agent = new undici.Agent(options);
  onTestFinished(() => agent.destroy());
  return agent;
}

const withLookup = (lookup) => lookup && agentWith({ connect: { lookup, autoSelectFamily: true } });

/** Each posts, reads the body, and fails on a bad status in the way usual for it. */
const clients = {
  async fetch(url, { signal, lookup } = {}) {
    const response = await fetch(url, { method, signal, dispatcher: withLookup(lookup) });
    return response.ok ? response.text() : response;
  },
  async "undici.fetch"(url, { signal, lookup } = {}) {
    const response = await undici.fetch(url, { method, signal, dispatcher: withLookup(lookup) });
    return response.ok ? response.text() : response;
  },
  async "undici.request"(url, { signal, lookup } = {}) {
    const agent = withLookup(lookup) ?? agentWith({});
    const dispatcher = agent.compose(undici.interceptors.responseError());
    return (await undici.request(url, { method, signal, dispatcher })).body.text();
  },
  async "node:http"(url, options) {
    const request = http.request(url, { method, autoSelectFamily: true, ...options });
    const [response] = await once(request.end(), "response");
    if (response.statusCode >= 400) throw response.resume();
    return text(response);
  },
  axios: (url, options) => axios.post(url, {}, { proxy: false, ...options }),
};

describe.each(Object.entries(clients))("%s", (_, post) => {
  it.each([
    ["a 400", replies(400), "permanent, not applied"],
    ["a 408", replies(408), "timeout"],
    ["a 409", replies(409), "permanent"],
    ["a 501", replies(501), "permanent"],
    ["a 503", replies(503), "transient"],
    ["a reset", resets, "transient"],
    ["a closed connection", hangsUp, "transient"],
    ["a body that breaks off", breaksOff, "transient"],
  ])("on %s", async (_, handler, expected) => {
    const url = await serve(handler);
    await expectFailure(() => post(url), expected);
  });

  it.each([
    [{ "retry-after": "7" }],
    [{ "retry-after": "Mon, 02 Mar 2026 12:00:07 GMT", date: "Mon, 02 Mar 2026 12:00:00 GMT" }],
  ])("on a 429 with %j", async (headers) => {
    const url = await serve(replies(429, {}, headers));
    const failure = await expectFailure(() => post(url), "rate_limited, not applied");
    expect(failure).toMatchObject({ status: 429, retryAfterMs: 7000 });
  });

  it("on a refused connection", async () => {
    const url = await closedUrl();
    const failure = await expectFailure(() => post(url), "transient, not applied");
    expect(failure.type).toBe("ECONNREFUSED");
  });

  it("on a name whose every address refuses", async () => {
    const url = `http://localhost:${await closedPort()}`;
    const addresses = ["127.0.0.1", "127.0.0.2"].map((address) => ({ address, family: 4 }));
    const lookup = (_name, _options, done) => setImmediate(done, null, addresses);
    await expectFailure(() => post(url, { lookup }), "transient, not applied");
  });

  it.each(["ENOTFOUND", "EAI_AGAIN"])("on the DNS error %s", async (code) => {
    const url = `http://localhost:${await closedPort()}`;
    const error = Object.assign(new Error(`getaddrinfo ${code}`), { code, syscall: "getaddrinfo" });
    const lookup = (_name, _options, done) => setImmediate(done, error);
    const failure = await expectFailure(() => post(url, { lookup }), "transient, not applied");
    expect(failure.type).toBe(code);
  });

  it("on a deadline of the strategy's own", async () => {
    const url = await serve(hangs);
    await expectFailure(() => post(url, { signal: AbortSignal.timeout(30) }), "timeout");
  });

  it("on a malformed URL", async () => {
    await expectFailure(() => post("http://"), "permanent");
  });
});

describe("a client's own timeout", () => {
  const stalls = (response) => response.writeHead(200).write("{");

  it.each([
    ["headersTimeout", hangs],
    ["bodyTimeout", stalls],
  ])("is undici's %s", async (option, handler) => {
    const url = await serve(handler);
    const dispatcher = agentWith({ [option]: 30 });
    await expectFailure(async () => (await undici.fetch(url, { dispatcher })).text(), "timeout");
  });

  it("is undici's connect timeout", async () => {
    const url = `http://localhost:${await closedPort()}`;
    const dispatcher = agentWith({ connect: { timeout: 30, lookup: hangs } });
    await expectFailure(() => undici.request(url, { dispatcher }), "timeout, not applied");
  });

  it.each(["http", "fetch"])("is that of axios's %s adapter", async (adapter) => {
    const url = await serve(hangs);
    await expectFailure(() => clients.axios(url, { adapter, timeout: 30 }), "timeout");
  });
});

describe("an exhausted quota", () => {
  it.each(["axios", "undici.request"])("is read from the body that %s keeps", async (name) => {
    const url = await serve(replies(429, { error: { code: "insufficient_quota" } }));
    await expectFailure(() => clients[name](url), "permanent, not applied");
  });

  it.each([
    ["returned", fetch],
    ["thrown", async (url) => Promise.reject(await fetch(url))],
    ["on an error", async (url) => Promise.reject({ response: await undici.fetch(url) })],
  ])("is read from a Response that is %s, whose body is left for the caller", async (_, get) => {
    const body = { error: { code: "insufficient_quota" } };
    const url = await serve(replies(429, body));
    const { cause } = await expectFailure(() => get(url), "permanent, not applied");
    expect(await (cause.response ?? cause).json()).toEqual(body);
  });

  it("is not waited for in a body that never ends", async () => {
    const url = await serve((response) => response.writeHead(429).write("{"));
    await expectFailure(() => fetch(url), "rate_limited, not applied");
  });

  it("is read from a Response's body that the strategy puts on its error", async () => {
    const url = await serve(replies(429, { error: { code: "insufficient_quota" } }));
    await expectFailure(async () => {
      const response = await fetch(url);
      throw Object.assign(new Error("Refused"), { response, body: await response.text() });
    }, "permanent, not applied");
  });
});

describe("a refusal proves nothing when an earlier request got through", () => {
  const seeOther = (location) => replies(303, {}, { location });

  it.each([
    ["fetch", clients.fetch],
    ["axios", clients.axios],
    ["axios over fetch", (url) => clients.axios(url, { adapter: "fetch" })],
  ])("as when %s is redirected to a 404", async (_, post) => {
    const url = await serve(seeOther("/receipt"), replies(404));
    expect((await toolOf(() => post(url), "write").call({})).status).toBe("unknown");
  });

  it.each(["fetch", "undici.fetch"])("as when %s is redirected to a closed port", async (name) => {
    const closed = await closedUrl();
    const url = await serve(seeOther(`${closed}/receipt?id=1#top`));
    const statusAt = async (to) => (await toolOf(() => clients[name](to), "write").call({})).status;
    expect(await statusAt(url)).toBe("unknown");
    expect(await statusAt(closed)).toBe("failed");
  });

  it("as when axios is redirected to a closed port", async () => {
    const url = await serve(seeOther(await closedUrl()));
    await expectFailure(() => clients.axios(url), "transient");
  });

  it("as when undici's RetryAgent gives up", async () => {
    const url = await serve(replies(500), replies(429));
    const dispatcher = new undici.RetryAgent(agentWith({}), { maxRetries: 1, minTimeout: 1 });
    await expectFailure(() => undici.request(url, { method: "PUT", dispatcher }), "rate_limited");
  });
});

describe("a returned Response", () => {
  it("can still be read after it has failed the call", async () => {
    const url = await serve(replies(422, { field: "id" }));
    const failure = await failureOf(() => fetch(url));

    expect(failure.message).toBe("HTTP 422 Unprocessable Entity");
    expect(await failure.cause.json()).toEqual({ field: "id" });
  });

  it.each([
    ["items 0-1/8", "partial", 0.25],
    ["items 0-1/*", "partial", 0.5],
    ["items 0-1/2", "ok", 1],
  ])("that is a 206 with %s is %s, and is kept", async (range, status, completeness) => {
    const url = await serve(replies(206, [1, 2], { "content-range": range }));
    const result = await toolOf(() => fetch(url)).call({});

    expect(result).toMatchObject({ status, completeness });
    expect(result.failure?.mode).toBe(status === "ok" ? undefined : "partial");
    expect(await result.data.json()).toEqual([1, 2]);
  });
});
