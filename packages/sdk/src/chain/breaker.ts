import type { BreakerPolicy } from "./policy.ts";

/** How an attempt got past the breaker. */
export type Admission = "closed" | "probe";
/** What an attempt showed of the system behind the breaker. */
export type Health = "up" | "down" | "unknown";

/** Stops calls to a system that keeps failing, then lets one probe through at a time. */
export class Breaker {
  #failures = 0;
  #openUntilMs: number | undefined;
  #probing = false;

  get isClosed(): boolean {
    return this.#openUntilMs === undefined;
  }

  /** Undefined while it is open. Every admission must be followed by one `record`. */
  admit(nowMs: number): Admission | undefined {
    if (this.#openUntilMs === undefined) return "closed";
    if (this.#probing || nowMs < this.#openUntilMs) return undefined;
    this.#probing = true;
    return "probe";
  }

  record(admission: Admission, health: Health, policy: BreakerPolicy, nowMs: number): void {
    if (admission === "probe") this.#probing = false;
    // An attempt from before the breaker opened says nothing of the time since.
    else if (!this.isClosed) return;

    if (health === "up") {
      this.#failures = 0;
      this.#openUntilMs = undefined;
    } else if (health === "down" && (++this.#failures >= policy.failures || !this.isClosed)) {
      this.#openUntilMs = nowMs + policy.cooldownMs;
    }
  }
}
