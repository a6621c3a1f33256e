import { hashText } from "../hash.ts";
import { toCanonicalJson } from "../json.ts";
import type { AssistantMessage } from "../model/messages.ts";
import type { Model, ModelReply } from "../model/model.ts";
import { CUT_OFF_CALL, EMPTY_REPLY, GO_ON, REPEATING } from "./notes.ts";
import type { Run, Stop } from "./run.ts";
import { type Answered, argumentsOf, refuseCalls, runCalls } from "./tool-calls.ts";

/** The model's answer, or why there is none. */
export type LoopEnd = string | Stop;

/** Asks the model and runs its calls, until it answers or the run must stop. */
export class Loop {
  readonly #run: Run;
  /** Each call so far, with what it gave. */
  readonly #seen = new Set<string>();
  /** Since the last step that brought something new. */
  readonly #repeats = new Map<string, number>();
  /** For the next turn. */
  #note: string | undefined;
  /** The start of an answer that took more than one turn. */
  #answerSoFar = "";

  constructor(run: Run) {
    this.#run = run;
  }

  async finish(): Promise<LoopEnd> {
    const run = this.#run;
    try {
      for (;;) {
        const spent = run.meter.spent();
        const end = run.aborted ?? (spent ? { reason: spent } : await run.step(() => this.#turn()));
        if (end !== undefined) return end;
      }
    } catch (error) {
      if (run.aborted) return run.aborted;
      throw error;
    }
  }

  async #turn(): Promise<LoopEnd | undefined> {
    const run = this.#run;
    const asked = await run.ask("auto", this.#note);
    this.#note = undefined;
    if (!asked.reply)
      return run.meter.isOutOfTime
        ? { reason: "time" }
        : { reason: "models_down", failure: asked.failure };

    const { text, toolCalls, finishReason } = asked.reply;
    if (finishReason === "content_filter") return { reason: "content_filter" };
    if (finishReason === "other") return { reason: "unfinished_reply" };
    if (toolCalls.length === 0 && text.trim() === "" && finishReason !== "pause") {
      if (this.#answerSoFar && finishReason !== "length") return this.#answerSoFar;
      return this.#stalled(["empty reply"], EMPTY_REPLY);
    }

    run.add(toMessage(asked.model, asked.reply));
    if (toolCalls.length > 0) {
      this.#answerSoFar = "";
      if (finishReason !== "length") return this.#act(asked.reply);
      // Even arguments that parse may be only the start of what the model meant.
      refuseCalls(run, toolCalls, CUT_OFF_CALL);
      return this.#stalled(["cut-off calls"]);
    }
    this.#answerSoFar += text;
    if (finishReason === "length") this.#note = GO_ON;
    return finishReason === "length" || finishReason === "pause" ? undefined : this.#answerSoFar;
  }

  /** A repeated call always runs. Only its result can tell whether it was of use. */
  async #act({ toolCalls }: ModelReply): Promise<Stop | undefined> {
    const { answers, stop } = await runCalls(this.#run, toolCalls);
    if (stop) return stop;
    const fingerprints = new Set(answers.map(fingerprint));
    const known = this.#seen.size;
    for (const each of fingerprints) this.#seen.add(each);
    if (this.#seen.size === known) return this.#stalled(fingerprints, REPEATING);
    this.#repeats.clear();
    return undefined;
  }

  /** Each is counted apart, since to check several things once more is not to be stuck. */
  #stalled(repeated: Iterable<string>, note?: string): Stop | undefined {
    this.#note = note;
    for (const each of repeated) {
      const count = (this.#repeats.get(each) ?? 0) + 1;
      if (count >= this.#run.meter.budget.repeats) return { reason: "no_progress" };
      this.#repeats.set(each, count);
    }
    return undefined;
  }
}

function toMessage({ provider }: Model, { text, toolCalls, providerData }: ModelReply) {
  const message: AssistantMessage = { role: "assistant", text };
  if (toolCalls.length > 0) message.toolCalls = toolCalls;
  if (providerData !== undefined) message.providerData = { [provider]: providerData };
  return message;
}

/** Not the model's text, in which ages, handles and handoff ids differ each time. */
function fingerprint({ call, status, result }: Answered): string {
  const gave = result && "data" in result ? result.data : result?.failure?.forModel;
  try {
    return hashText(toCanonicalJson([call.name, argumentsOf(call), status, gave]));
  } catch {
    // The data's own `toJSON` threw.
    return hashText(call.name + call.arguments);
  }
}
