import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
import { Agent, OpenAIChatCompletionsModel, Runner, setTraceProcessors } from "@openai/agents";
import { generateText, streamText } from "ai";
import { createAgent } from "langchain";
import OpenAI from "openai";
import { describe, expect, it } from "vitest";
import {
  anthropicError,
  anthropicStreamError,
  drain,
  NO_WAIT,
  openAiError,
  openAiStreamError,
} from "../test-support/model-apis.ts";
import {
  breaksOff,
  closedUrl,
  garbles,
  hangs,
  replies,
  resets,
  serve,
} from "../test-support/servers.ts";
import { expectFailure } from "../test-support/verdict.ts";

setTraceProcessors([]);

const apiKey = "test";
const messages = [{ role: "user", content: "Hello" }];

function viaAiSdk(model, { stream, maxRetries, timeout, signal }) {
  const call = { model, messages, maxRetries, timeout, abortSignal: signal };
  return stream ? drain(streamText({ ...call, onError() {} }).fullStream) : generateText(call);
}

const viaLangChain = (model, { stream, signal }) =>
  stream ? drain(model.stream(messages, { signal })) : model.invoke(messages, { signal });

const chatOpenAi = (baseURL, { maxRetries, timeout }) =>
  new ChatOpenAI({ model: "m", apiKey, maxRetries, timeout, configuration: { baseURL } });

const openAiClients = {
  async openai(baseURL, { stream, signal, ...options }) {
    const { completions } = new OpenAI({ baseURL, apiKey, ...options }).chat;
    const reply = await completions.create({ model: "m", messages, stream }, { signal });
    return stream ? drain(reply) : reply;
  },
  "ai with OpenAI": (baseURL, options) =>
    viaAiSdk(createOpenAI({ baseURL, apiKey }).chat("m"), options),
  async "@openai/agents"(baseURL, { stream, signal, ...options }) {
    const model = new OpenAIChatCompletionsModel(new OpenAI({ baseURL, apiKey, ...options }), "m");
    const runner = new Runner({ tracingDisabled: true });
    const run = await runner.run(new Agent({ name: "a", model }), "Hello", { stream, signal });
    return stream ? drain(run) : run;
  },
  "@langchain/openai": (baseURL, options) => viaLangChain(chatOpenAi(baseURL, options), options),
};

const anthropicClients = {
  "@anthropic-ai/sdk"(baseURL, { stream, signal, ...options }) {
    const client = new Anthropic({ baseURL, apiKey, ...options });
    const body = { model: "m", max_tokens: 10, messages };
    return stream
      ? client.messages.stream(body, { signal }).finalMessage()
      : client.messages.create(body, { signal });
  },
  "ai with Anthropic": (baseURL, options) =>
    viaAiSdk(createAnthropic({ baseURL, apiKey })("claude-sonnet-4-5"), options),
  "@langchain/anthropic"(anthropicApiUrl, options) {
    const { maxRetries, timeout } = options;
    const settings = {
      model: "m",
      apiKey,
      anthropicApiUrl,
      maxRetries,
      clientOptions: { timeout },
    };
    return viaLangChain(new ChatAnthropic(settings), options);
  },
};

async function expectOn(ask, handler, expected, options = {}) {
  const url = await serve(...[handler].flat());
  return expectFailure(() => ask(url, { maxRetries: 0, ...options }), expected);
}

// No verdict here is "not applied": these clients retry inside.
describe.each(Object.entries({ ...openAiClients, ...anthropicClients }))("%s", (_, ask) => {
  it.each([
    ["a 400", replies(400), "permanent"],
    ["a 500", replies(500), "transient"],
    ["a reset", resets, "transient"],
    ["a 200 that breaks off", breaksOff, "transient"],
    ["a 200 that is not JSON", garbles, "permanent"],
  ])("on %s", (_, handler, expected) => expectOn(ask, handler, expected));

  it("on a 401", async () => {
    expect((await expectOn(ask, replies(401), "permanent")).status).toBe(401);
  });

  it("on a 429", async () => {
    const failure = await expectOn(ask, replies(429, {}, { "retry-after": "7" }), "rate_limited");
    expect(failure.retryAfterMs).toBe(7000);
  });

  it("on a refused connection", async () => {
    const url = await closedUrl();
    await expectFailure(() => ask(url, { maxRetries: 0 }), "transient");
  });

  it("on its own timeout", () => expectOn(ask, hangs, "timeout", { timeout: 50 }));

  it("on a deadline of the strategy's own", () =>
    expectOn(ask, hangs, "timeout", { signal: AbortSignal.timeout(100) }));

  it("on a 400 after a retry of its own", async () => {
    const handlers = [replies(500, {}, NO_WAIT), replies(400)];
    expect((await expectOn(ask, handlers, "permanent", { maxRetries: 1 })).status).toBe(400);
  });
});

describe.each(Object.entries(openAiClients))("%s", (_, ask) => {
  it.each([
    ["insufficient_quota", "permanent"],
    ["project_spend_limit_exceeded", "permanent"],
    ["credit_balance_exhausted", "permanent"],
    ["rate_limit_exceeded", "rate_limited"],
  ])("on a 429 for %s", (code, expected) =>
    expectOn(ask, openAiError(429, "requests", code), expected),
  );

  it("on a prompt that is too long", () =>
    expectOn(
      ask,
      openAiError(400, "invalid_request_error", "context_length_exceeded"),
      "permanent",
    ));

  it.each([
    ["server_error", null, "transient"],
    ["tokens", "rate_limit_exceeded", "rate_limited"],
    ["insufficient_quota", "insufficient_quota", "permanent"],
  ])("on %s %s inside a 200 stream", (type, code, expected) =>
    expectOn(ask, openAiStreamError(type, code), expected, { stream: true }),
  );
});

describe.each(Object.entries(anthropicClients))("%s", (_, ask) => {
  const spendLimit = { error_code: "enforced_spend_limit_reached" };

  it.each([
    ["a 529", anthropicError(529, "overloaded_error"), "transient"],
    ["a rate limit", anthropicError(429, "rate_limit_error"), "rate_limited"],
    ["a spend limit", anthropicError(429, "rate_limit_error", spendLimit), "permanent"],
    ["a billing error", anthropicError(402, "billing_error"), "permanent"],
  ])("on %s", (_, handler, expected) => expectOn(ask, handler, expected));

  it.each([
    ["overloaded_error", "transient"],
    ["api_error", "transient"],
    ["rate_limit_error", "rate_limited"],
    ["invalid_request_error", "permanent"],
  ])("on %s inside a 200 stream", (type, expected) =>
    expectOn(ask, anthropicStreamError(type), expected, { stream: true }),
  );
});

it("reads the last error in the AI SDK's RetryError", async () => {
  const handlers = [replies(500, {}, NO_WAIT), replies(429, {}, { "retry-after": "7" })];
  const ask = openAiClients["ai with OpenAI"];

  const failure = await expectOn(ask, handlers, "rate_limited", { maxRetries: 1 });

  expect(failure).toMatchObject({ retryAfterMs: 7000, cause: { name: "AI_RetryError" } });
});

it("reads a model's error through a LangChain agent", () => {
  const ask = (url, options) =>
    createAgent({ model: chatOpenAi(url, options), tools: [] }).invoke({ messages });
  return expectOn(ask, replies(503), "transient");
});
