import { describe, expect, it } from "vitest";
import { classify, ToolError } from "../index.ts";
import { chainOf, httpError, story, virtualTime } from "../test-support/harness.ts";
import { classifyWith } from "./classify.ts";

const coded = (code, fields = {}) => Object.assign(new Error(code), { code, ...fields });
const wrapped = (cause) => new Error("lookup failed", { cause });

describe("a status", () => {
  it.each([
    [206, "partial", false],
    [302, "permanent", false],
    [400, "permanent", true],
    [401, "permanent", true],
    [404, "permanent", true],
    [408, "timeout", false],
    [409, "permanent", false],
    [422, "permanent", true],
    [429, "rate_limited", true],
    [499, "permanent", false],
    [500, "transient", false],
    [501, "permanent", false],
    [502, "transient", false],
    [503, "transient", false],
    [504, "transient", false],
    [529, "transient", false],
  ])("of %i is %s wherever it is, and its proof is %s", (status, mode, notApplied) => {
    const response = new Response(null, { status });
    for (const error of [response, { status }, { statusCode: status }, { response }]) {
      expect(classify(error)).toMatchObject({ mode, status, notApplied, type: `${status}` });
    }
  });

  it.each([0, 1, 200, 600, 503.5, Number.NaN, "failed"])("of %s says nothing", (status) => {
    expect(classify({ status })).toMatchObject({ mode: "permanent", status: undefined });
  });
});

describe("a 429", () => {
  const google = (quotaId) =>
    JSON.stringify({ message: "You exceeded your current quota", violations: [{ quotaId }] });

  it.each([
    ["permanent", { code: "insufficient_quota" }],
    ["permanent", { error: { code: "project_spend_limit_exceeded" } }],
    ["permanent", { body: { message: "You have exceeded the MONTHLY quota for Requests" } }],
    ["permanent", { responseBody: google("GenerateRequestsPerDayPerProjectPerModel") }],
    ["rate_limited", { responseBody: google("GenerateContentInputTokensPerModelPerMinute") }],
    ["rate_limited", { message: "Rate limit reached. Add a payment method under billing." }],
  ])("is %s with %j", (mode, fields) => {
    expect(classify({ status: 429, ...fields }).mode).toBe(mode);
  });
});

describe("causes", () => {
  it("are read through wrappers, and all their words are kept", () => {
    const error = wrapped(new TypeError("fetch failed", { cause: coded("ECONNREFUSED") }));

    expect(classify(error)).toMatchObject({
      mode: "transient",
      type: "ECONNREFUSED",
      message: "lookup failed: fetch failed: ECONNREFUSED",
      notApplied: true,
      cause: error,
    });
  });

  it("get one attempt when a wrapper hides a 400", async () => {
    const result = await chainOf([() => Promise.reject(wrapped(httpError(400)))]).call({});

    expect(story(result)).toEqual(["a failed permanent"]);
  });

  it("do not decide the mode under an error that has one, but can void its proof", () => {
    const error = Object.assign(httpError(400), { cause: coded("ECONNRESET") });

    expect(classify(error)).toMatchObject({ mode: "permanent", notApplied: false });
  });

  it("may loop", () => {
    const error = new AggregateError([]);
    error.cause = wrapped(error);
    error.errors = Array(1000).fill(error);

    expect(classify(error)).toMatchObject({ mode: "permanent", notApplied: false });
  });
});

describe("an AggregateError", () => {
  const refused = coded("ECONNREFUSED");

  it.each([
    ["refusals", [refused, refused], "transient", true],
    ["failures to connect", [coded("ETIMEDOUT", { syscall: "connect" }), refused], "timeout", true],
    ["a refusal and a reset", [refused, coded("ECONNRESET")], "transient", false],
    ["a refusal and a bug", [new RangeError("bug"), refused], "transient", false],
    ["a 404 and a 503", [httpError(404), httpError(503)], "transient", false],
    ["nothing", [], "permanent", false],
  ])("of %s", (_, errors, mode, notApplied) => {
    expect(classify(new AggregateError(errors))).toMatchObject({ mode, notApplied });
  });
});

describe("a ToolError proves that nothing happened", () => {
  it.each([
    [true, "when it is permanent", {}],
    [true, "when it rewords a refusal", { cause: httpError(422) }],
    [true, "when it says so", { mode: "transient", notApplied: true }],
    [false, "when it has another mode", { mode: "transient" }],
    [false, "when it rewords a reset", { cause: coded("ECONNRESET") }],
    [false, "when it rewords an unknown error", { cause: new SyntaxError("Unexpected token") }],
    [false, "when it says otherwise", { notApplied: false }],
  ])("is %s %s", (notApplied, _, options) => {
    const failure = classify(new ToolError("Not possible.", options));

    expect(failure).toMatchObject({ notApplied, forModel: "Not possible." });
  });
});

describe("anything else is permanent, proves nothing and does not break the call", () => {
  const trap = () => {
    throw new Error("trap");
  };
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();
  const withTrap = (field) => Object.defineProperty(new Error("odd"), field, { get: trap });

  it.each([
    ["a programming error", () => new TypeError("x is not a function")],
    ["null", () => null],
    ["undefined", () => undefined],
    ["a string", () => "ECONNREFUSED"],
    ["a number", () => 503],
    ["a symbol", () => Symbol("odd")],
    ["an object with no prototype", () => Object.create(null)],
    [
      "fields of the wrong type",
      () => ({ name: 1, message: {}, code: [], constructor: { name: 2 } }),
    ],
    ["a function that cannot be printed", () => Object.assign(() => {}, { toString: trap })],
    ["a revoked proxy", () => revoked.proxy],
    ...["message", "name", "code", "status", "cause", "stack"].map((field) => [
      `a ${field} that throws`,
      () => withTrap(field),
    ]),
  ])("%s", async (_, make) => {
    const { failure } = await chainOf([() => Promise.reject(make())]).call({});

    expect(failure.mode).toBe("permanent");
    expect(failure.notApplied).toBe(false);
    expect([typeof failure.type, typeof failure.message]).toEqual(["string", "string"]);
    expect(classify(make()).type).toBe(failure.type);
  });
});

describe("a tool's classifier", () => {
  const busy = httpError(423, { "retry-after": "2" });

  it("decides the retries and their wait", async () => {
    const clock = virtualTime();
    const tool = chainOf([() => Promise.reject(new Error("busy"))], {
      classify: () => ({ mode: "rate_limited", retryAfterMs: 250 }),
    });

    const { attempts } = await clock.run(tool.call({}));

    expect(attempts.map(({ backoffMs }) => backoffMs)).toEqual([0, 250, 250]);
  });

  it.each([undefined, null, false])("leaves the error to the rules with %s", (verdict) => {
    expect(classifyWith(() => verdict, busy)).toEqual(classify(busy));
  });

  it.each([undefined, Number.NaN, -1])("keeps what the rules read, given a wait of %s", (wait) => {
    const failure = classifyWith(() => ({ mode: "transient", retryAfterMs: wait }), busy);

    expect(failure).toMatchObject({ mode: "transient", status: 423, retryAfterMs: 2000 });
  });

  it.each([
    ["permanent", true],
    ["timeout", false],
    [{ mode: "permanent", notApplied: false }, false],
    [{ mode: "transient", notApplied: true }, true],
  ])("that says %j of a 4xx leaves its proof %s", (verdict, notApplied) => {
    expect(classifyWith(() => verdict, busy).notApplied).toBe(notApplied);
  });

  it.each([
    [() => "retry", "not retry"],
    [() => ({ mode: "transient", retryAfterMs: "2" }), "retryAfterMs must be a number"],
    [(error) => error.response.status, "Cannot read properties"],
  ])("that is broken is named, with the error that it was given", (classifier, problem) => {
    const failure = classifyWith(classifier, busy);

    expect(failure).toMatchObject({ mode: "permanent", type: "classifier_error", cause: busy });
    expect(failure.message).toContain(problem);
    expect(failure.message).toContain("said 423");
    expect(failure.notApplied).toBeFalsy();
  });

  it("can pass an error through, and cannot catch a framework's", async () => {
    const redirect = Object.assign(new Error(), { digest: "NEXT_REDIRECT;replace;/login;307;" });
    const call = (error, verdict) =>
      chainOf([() => Promise.reject(error)], { classify: () => verdict }).call({});

    await expect(call(busy, "pass_through")).rejects.toBe(busy);
    await expect(call(redirect, "permanent")).rejects.toBe(redirect);
  });
});
