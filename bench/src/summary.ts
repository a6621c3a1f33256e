import assert from "node:assert/strict";
import { Attr, Operation } from "@belay/sdk/conventions";
import { type Headers, send } from "./client.ts";

/** The figures that a store must give for a load. */
export type Summary = ReturnType<Recount["summary"]>;

interface CountedSpan {
  traceId: string;
  failed: boolean;
  attributes: Record<string, unknown>;
}

/** Counts spans with none of the store's code. */
export class Recount {
  readonly #traceIds = new Set<string>();
  readonly #sums = {
    spans: 0,
    errorSpans: 0,
    toolCalls: 0,
    modelCalls: 0,
    inputTokens: 0,
    outputTokens: 0,
  };

  add({ traceId, failed, attributes }: CountedSpan): void {
    const sums = this.#sums;
    this.#traceIds.add(traceId);
    sums.spans++;
    sums.errorSpans += Number(failed);
    sums.toolCalls += Number(attributes[Attr.operation] === Operation.call);
    if (attributes[Attr.operation] !== Operation.model) return;
    sums.modelCalls++;
    sums.inputTokens += Number(attributes[Attr.inputTokens] ?? 0);
    sums.outputTokens += Number(attributes[Attr.outputTokens] ?? 0);
  }

  get traceIds(): string[] {
    return [...this.#traceIds];
  }

  summary() {
    return { traces: this.#traceIds.size, ...this.#sums };
  }
}

/** Fails unless Belay gives exactly these figures. */
export async function checkSummary(url: string, expected: object, headers?: Headers) {
  const summary: unknown = JSON.parse(await send(`${url}/api/v1/summary`, undefined, headers));
  assert.deepEqual(summary, { from: null, to: null, ...expected });
}
