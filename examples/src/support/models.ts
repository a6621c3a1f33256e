import type { ModelOutput, ModelRequest } from "@belay/sdk";
import { type ScriptedReply, scriptedModel } from "@belay/sdk/testing";
import type { World } from "./example.ts";
import { StandIn } from "./stand-in.ts";

/** Text for the user, or a call. */
export type Reply = string | { tool: string; arguments: object };

/** Stands in for a model. Like one, it knows only the request and what the tools have told it. */
export type Script = (request: string, toolOutputs: ModelOutput[]) => Reply;

const PROMPT_TOKENS = 420;
const CHARS_PER_TOKEN = 4;

/** A main model and a slower backup from another provider, both following one script. */
export function createModels(script: Script, { random }: World) {
  const providers = {
    main: new StandIn({ medianMs: 450, unavailableRate: 0.004, rateLimitRate: 0.004 }, random),
    backup: new StandIn({ medianMs: 800, unavailableRate: 0.01 }, random),
  };
  const models = Object.entries(providers).map(([name, provider]) => ({
    model: scriptedModel(
      (request) => provider.answer(request.signal, () => reply(script, request)),
      {
        name: `scripted-${name}`,
        provider: name,
      },
    ),
    retry: { attempts: 2, baseDelayMs: 300 },
    timeoutMs: 8000,
  }));
  return { providers, models };
}

function reply(script: Script, { messages, toolChoice }: ModelRequest): ScriptedReply {
  const request = messages.find(({ role }) => role === "user")?.text ?? "";
  const outputs = messages.flatMap(({ role, text }): ModelOutput[] =>
    role === "tool" ? [JSON.parse(text)] : [],
  );
  const next = script(request, outputs);
  const usage = { inputTokens: PROMPT_TOKENS + tokensIn(messages), outputTokens: tokensIn(next) };
  if (typeof next === "string") return { text: next, usage };
  if (toolChoice === "auto")
    return { toolCalls: [{ name: next.tool, arguments: next.arguments }], usage };

  const done = messages.flatMap((message) =>
    message.role === "tool" && !message.isError ? message.tool : [],
  );
  const text = `I had to stop early. Done: ${done.join(", ") || "nothing"}. Not done: ${next.tool}.`;
  return { text, usage };
}

function tokensIn(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / CHARS_PER_TOKEN);
}

/** The first sentence of each warning: what an obedient model would pass on to the user. */
export function caveats({ instructions = "" }: ModelOutput): string {
  const facts = instructions
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence) => /^(?:This|The) /.test(sentence));
  return facts.join(" ");
}
