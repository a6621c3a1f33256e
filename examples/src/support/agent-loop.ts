import {
  type ModelOutput,
  type Registry,
  sleep,
  step,
  type TraceAgentOptions,
  toModelOutput,
  traceAgent,
  traceModel,
} from "@belay/sdk";
import { latencyMs, type Random } from "./stand-in.ts";

export type Reply = { text: string } | { tool: string; arguments: string };

/** Stands in for a model. Like one, it knows only what the tools have told it so far. */
export type Script = (toolOutputs: ModelOutput[]) => Reply;

export interface Conversation extends TraceAgentOptions<string> {
  input: string;
  script: Script;
  tools: Registry;
  random: Random;
}

const PROMPT_TOKENS = 420;
const CHARS_PER_TOKEN = 4;

/** An ordinary agent loop, with `traceAgent`, `step` and `traceModel` around its parts. */
export function converse({ script, tools, random, ...run }: Conversation): Promise<string> {
  return traceAgent(run, async () => {
    const outputs: ModelOutput[] = [];
    let answer: string | undefined;
    while (answer === undefined) {
      answer = await step(async () => {
        const reply = await askModel(script, outputs, random);
        if ("text" in reply) return reply.text;
        const callId = `call_${outputs.length + 1}`;
        outputs.push(toModelOutput(await tools.callJson(reply.tool, reply.arguments, { callId })));
        return undefined;
      });
    }
    return answer;
  });
}

function askModel(script: Script, outputs: ModelOutput[], random: Random): Promise<Reply> {
  const tokensIn = (value: unknown) => Math.ceil(JSON.stringify(value).length / CHARS_PER_TOKEN);
  const usage = (reply: Reply) => ({
    inputTokens: PROMPT_TOKENS + tokensIn(outputs),
    outputTokens: tokensIn(reply),
  });
  return traceModel({ provider: "scripted", model: "scripted-1", usage }, async () => {
    await sleep(latencyMs(450, random));
    return script(outputs);
  });
}

/** The first sentence of each warning: what an obedient model would pass on to the user. */
export function caveats({ instructions = "" }: ModelOutput): string {
  const facts = instructions
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence) => /^(?:This|The) /.test(sentence));
  return facts.join(" ");
}
