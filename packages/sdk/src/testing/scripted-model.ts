import type { Model, ModelChunk, ModelReply, ModelRequest } from "../model/model.ts";
import { sleep } from "../sleep.ts";

export interface ScriptedReply extends Partial<Omit<ModelReply, "toolCalls">> {
  /** Arguments that are not text are written as JSON. Ids are made up where they are left out. */
  toolCalls?: { name: string; arguments?: unknown; id?: string }[];
  /** Before the reply and, in a stream, before each word. */
  delayMs?: number;
  /** Thrown in place of the reply. A stream gives `text` first. */
  error?: unknown;
  /** Never finishes, and ignores its signal. A stream gives `text` first. */
  hang?: boolean;
}

/** Text stands for a final answer. */
export type ScriptedTurn =
  | string
  | ScriptedReply
  | ((request: ModelRequest) => string | ScriptedReply | PromiseLike<string | ScriptedReply>);

export interface ScriptedModel extends Required<Model> {
  /** Every request so far, oldest first. */
  readonly requests: readonly ModelRequest[];
}

/** A model that gives these turns in order, one for each request. A lone function gives them all. */
export function scriptedModel(
  script: readonly ScriptedTurn[] | Extract<ScriptedTurn, (request: never) => unknown>,
  { name = "scripted", provider = "scripted" } = {},
): ScriptedModel {
  const requests: ModelRequest[] = [];

  async function take(request: ModelRequest) {
    const number = requests.push(request);
    const turn = typeof script === "function" ? script : script[number - 1];
    if (turn === undefined) throw new RangeError(`The script of "${name}" has no turn ${number}.`);
    const given = typeof turn === "function" ? await turn(request) : turn;
    return perform(typeof given === "string" ? { text: given } : given, number, request.signal);
  }

  return {
    name,
    provider,
    requests,
    generate: async (request) => (await take(request)).finish(),
    async *stream(request): AsyncGenerator<ModelChunk> {
      const { words, pause, finish } = await take(request);
      for (const text of words) {
        await pause();
        yield { type: "text", text };
      }
      yield { type: "finish", reply: await finish() };
    },
  };
}

function perform(turn: ScriptedReply, number: number, signal: AbortSignal) {
  const { text = "", toolCalls = [], delayMs, error, hang, finishReason, ...rest } = turn;
  const pause = () => (delayMs ? sleep(delayMs, signal) : undefined);

  async function finish(): Promise<ModelReply> {
    await pause();
    if (hang) await new Promise(() => {});
    if (error !== undefined) throw error;
    return {
      ...rest,
      text,
      finishReason: finishReason ?? (toolCalls.length > 0 ? "tool_calls" : "stop"),
      toolCalls: toolCalls.map(({ name, arguments: given = {}, id }, index) => ({
        id: id ?? `call_${number}_${index + 1}`,
        name,
        arguments: typeof given === "string" ? given : JSON.stringify(given),
      })),
    };
  }
  return { words: text.match(/\S+\s*|\s+/g) ?? [], pause, finish };
}
