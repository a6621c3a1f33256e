import { sleep } from "@belay/sdk";

export type Random = () => number;

/** How a stand-in service behaves. Rates are shares of its requests. */
export interface Conditions {
  medianMs: number;
  unavailableRate?: number;
  rateLimitRate?: number;
  hangRate?: number;
}

const HANG_MS = 60_000;

/** Plays a remote service: it takes its time, and sometimes fails as a real one would. */
export class StandIn {
  readonly usual: Conditions;
  conditions: Conditions;
  readonly #random: Random;
  readonly #nextStatuses: number[] = [];

  constructor(usual: Conditions, random: Random) {
    this.usual = usual;
    this.conditions = usual;
    this.#random = random;
  }

  /** Makes the next requests fail, whatever the conditions. */
  failNext(...statuses: number[]): void {
    this.#nextStatuses.push(...statuses);
  }

  async answer<Body>(signal: AbortSignal, body: () => Body): Promise<Body> {
    const { medianMs, unavailableRate = 0, rateLimitRate = 0, hangRate = 0 } = this.conditions;
    const status =
      this.#nextStatuses.shift() ??
      (this.#random() < unavailableRate ? 503 : this.#random() < rateLimitRate ? 429 : undefined);
    if (status) {
      await sleep(latencyMs(medianMs / 4, this.#random), signal);
      throw new Response(null, { status, headers: status === 429 ? { "retry-after": "30" } : {} });
    }
    await sleep(this.#random() < hangRate ? HANG_MS : latencyMs(medianMs, this.#random), signal);
    return body();
  }
}

/** Log-logistic: most answers come near the median, and a few take several times as long. */
export function latencyMs(medianMs: number, random: Random): number {
  const draw = 0.001 + random() * 0.998;
  return medianMs * (draw / (1 - draw)) ** 0.22;
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) throw new RangeError("There is nothing to pick from.");
  return item;
}
