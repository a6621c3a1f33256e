import { sleep } from "@belay/sdk";

export type Random = () => number;

/** How a stand-in service behaves. Rates are shares of its requests. */
export interface Conditions {
  medianMs: number;
  unavailableRate?: number;
  rateLimitRate?: number;
  /** The wait that a 429 asks for. 30 by default. */
  retryAfterS?: number;
  hangRate?: number;
}

/** An HTTP status, with nothing done; or the work done and its response lost. */
export type Mishap = number | "lost_response";

const HANG_MS = 60_000;

/** Plays a remote service: it takes its time, and sometimes fails as a real one would. */
export class StandIn {
  readonly usual: Conditions;
  conditions: Conditions;
  readonly #random: Random;
  readonly #mishaps: Mishap[] = [];

  constructor(usual: Conditions, random: Random) {
    this.usual = usual;
    this.conditions = usual;
    this.#random = random;
  }

  /** Makes the next requests fail, whatever the conditions. */
  failNext(...mishaps: Mishap[]): void {
    this.#mishaps.push(...mishaps);
  }

  async answer<Body>(signal: AbortSignal, body: () => Body): Promise<Body> {
    const { medianMs, hangRate = 0, retryAfterS = 30 } = this.conditions;
    const mishap = this.#mishaps.shift() ?? this.#drawMishap();
    if (typeof mishap === "number") {
      await sleep(latencyMs(medianMs / 4, this.#random), signal);
      const headers = new Headers(mishap === 429 ? { "retry-after": String(retryAfterS) } : {});
      throw new Response(null, { status: mishap, headers });
    }
    await sleep(this.#random() < hangRate ? HANG_MS : latencyMs(medianMs, this.#random), signal);
    const answer = body();
    if (mishap) throw Object.assign(new Error("socket hang up"), { code: "ECONNRESET" });
    return answer;
  }

  #drawMishap(): Mishap | undefined {
    const { unavailableRate = 0, rateLimitRate = 0 } = this.conditions;
    if (this.#random() < unavailableRate) return 503;
    return this.#random() < rateLimitRate ? 429 : undefined;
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
