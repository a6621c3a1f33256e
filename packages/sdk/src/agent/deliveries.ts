import { toCanonicalJson } from "../json.ts";
import type { ToolResult } from "../tool/result.ts";

interface Delivery {
  tool: object;
  given: unknown;
  result: Promise<ToolResult>;
}

/** The calls of a run's current step, so that one that is delivered twice runs once. */
export class Deliveries {
  readonly #byCallId = new Map<string, Set<Delivery>>();
  #step = 0;

  once(
    step: number,
    callId: string,
    { tool, given }: Omit<Delivery, "result">,
    run: () => Promise<ToolResult>,
  ): Promise<ToolResult> {
    if (step !== this.#step) this.#byCallId.clear();
    this.#step = step;
    const earlier = this.#byCallId.get(callId) ?? new Set();
    for (const first of earlier) {
      if (first.tool === tool && isSame(first.given, given)) return first.result;
    }

    const delivery = { tool, given, result: run() };
    this.#byCallId.set(callId, earlier.add(delivery));
    const forget = () => earlier.delete(delivery);
    // In a loop with no steps, the same id later on may be a new call.
    delivery.result.then(step === 0 ? forget : undefined, forget);
    return delivery.result;
  }
}

function isSame(a: unknown, b: unknown): boolean {
  try {
    return toCanonicalJson(a) === toCanonicalJson(b);
  } catch {
    return false;
  }
}
