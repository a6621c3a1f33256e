import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseUnavailableError, guarded } from "./database/unavailable.ts";

/** Long work that yields between its short transactions, and can be dropped at any yield. */
export type Steps = AsyncGenerator<void>;

interface Plan {
  steps(): Steps;
  everyMs: number;
  /** After an outage, such as a lost deadlock or a full disk. */
  retryMs: number;
  isWriterIdle(): boolean;
  /** Hears of a failure that is not an outage. */
  report(error: unknown): void;
}

/** Runs a job now and then, one run at a time. While spans arrive, it rests as long as it works. */
export class BackgroundJob {
  readonly #plan: Plan;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #closed = false;
  #failure: unknown;

  constructor(plan: Plan) {
    this.#plan = plan;
  }

  /** What ended the last run, unless a step has succeeded since. */
  get failure(): unknown {
    return this.#failure;
  }

  /** Brings the next run forward. */
  wake(): void {
    this.#failure = undefined;
    this.#scheduleIn(0);
  }

  /** Resolves at the end of a run that began after the call. */
  run(): Promise<void> {
    const run = this.#running.then(() => guarded(() => this.#takeSteps()));
    this.#running = run.catch((error: unknown) => {
      this.#failure = error;
    });
    return run;
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#running;
  }

  #scheduleIn(delayMs: number): void {
    clearTimeout(this.#timer);
    if (!this.#closed) this.#timer = setTimeout(() => void this.#runAndRepeat(), delayMs).unref();
  }

  async #runAndRepeat(): Promise<void> {
    this.#timer = undefined;
    let delayMs = this.#plan.everyMs;
    await this.run().catch((error: unknown) => {
      if (error instanceof DatabaseUnavailableError) delayMs = this.#plan.retryMs;
      else this.#plan.report(error);
    });
    if (!this.#timer) this.#scheduleIn(delayMs);
  }

  async #takeSteps(): Promise<void> {
    if (this.#closed) return;
    let stepStartMs = performance.now();
    for await (const _ of this.#plan.steps()) {
      this.#failure = undefined;
      if (!this.#plan.isWriterIdle()) await sleep(performance.now() - stepStartMs);
      if (this.#closed) return;
      stepStartMs = performance.now();
    }
  }
}

/** Runs each project's steps, and throws the first failure at the end, so that it stops no other. */
export async function* forEachProject(
  projectIds: number[],
  stepsOf: (projectId: number) => Steps,
): Steps {
  const failures: unknown[] = [];
  for (const projectId of projectIds) {
    try {
      yield* stepsOf(projectId);
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}
