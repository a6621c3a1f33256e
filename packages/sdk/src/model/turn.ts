import { isRecord } from "../json.ts";
import { isToolCall } from "./messages.ts";
import { FINISH_REASONS, type Model, type ModelReply, type ModelRequest } from "./model.ts";
import { readStream } from "./read-stream.ts";

/** One question to a chain of models: the input that each of its attempts is given. */
export class Turn {
  /** The caller has seen text, which another attempt would contradict. */
  hasEmitted = false;
  answer: { model: Model; reply: ModelReply } | undefined;
  readonly #request: Omit<ModelRequest, "signal">;
  readonly #onText: ((delta: string) => void) | undefined;

  constructor(
    request: Omit<ModelRequest, "signal">,
    onText: ((delta: string) => void) | undefined,
  ) {
    this.#request = request;
    this.#onText = onText;
  }

  async attempt(model: Model, idleMs: number, signal: AbortSignal): Promise<ModelReply> {
    const stream = this.#onText && model.stream?.bind(model);
    const reply = await (stream
      ? readStream((reading) => stream({ ...this.#request, signal: reading }), {
          idleMs,
          signal,
          onText: (delta) => this.#emit(delta),
        })
      : model.generate({ ...this.#request, signal }));
    signal.throwIfAborted();
    checkReply(model, reply);
    if (!this.hasEmitted && reply.text) this.#emit(reply.text);
    this.answer = { model, reply };
    return reply;
  }

  #emit(delta: string): void {
    if (!this.#onText) return;
    this.hasEmitted = true;
    this.#onText(delta);
  }
}

function checkReply({ name }: Model, reply: unknown): void {
  const { text, toolCalls, finishReason } = isRecord(reply) ? reply : {};
  const refuse = (need: string) => new TypeError(`The reply of model "${name}" needs ${need}.`);
  if (typeof text !== "string") throw refuse("`text`, even if it is empty");
  if (!Array.isArray(toolCalls) || !toolCalls.every(isToolCall))
    throw refuse("`toolCalls`, each with an id, a name and arguments as text");
  if (!FINISH_REASONS.some((reason) => reason === finishReason))
    throw refuse(`a \`finishReason\` among ${FINISH_REASONS.join(", ")}`);
}
