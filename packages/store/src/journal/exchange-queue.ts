import type { JournalReply, JournalRequest } from "@belay/sdk/protocol";
import { DatabaseUnavailableError } from "../database/unavailable.ts";
import { LIMITS } from "../limits.ts";
import { StoreBusyError } from "../write/span-writer.ts";

type Commit = (requests: JournalRequest[]) => Promise<JournalReply[]>;

interface Job {
  request: JournalRequest;
  resolve(reply: JournalReply): void;
  reject(error: unknown): void;
}

const MAX_JOBS = 50;

class JournalBusyError extends StoreBusyError {
  override message = "Too many requests wait for this project's journal. Try again shortly.";
}

/**
 * One transaction at a time for a project, which its lock would force anyway. Requests that arrive
 * meanwhile share the next one and its fsync, and hold no connection while they wait.
 */
export class ExchangeQueue {
  readonly #commit: Commit;
  readonly #waiting: Job[] = [];
  #last: Promise<void> = Promise.resolve();

  constructor(commit: Commit) {
    this.#commit = commit;
  }

  submit(request: JournalRequest): Promise<JournalReply> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.length >= LIMITS.queuedExchanges) throw new JournalBusyError();
      this.#waiting.push({ request, resolve, reject });
      this.#last = this.#last.then(() => this.#run(this.#takeBatch()));
    });
  }

  settled(): Promise<void> {
    return this.#last;
  }

  /** A batch ends at its first claim, since two claims would load the same entry. */
  #takeBatch(): Job[] {
    const end = this.#waiting.findIndex(({ request }, at) => request.claim || at + 1 === MAX_JOBS);
    return this.#waiting.splice(0, end + 1 || MAX_JOBS);
  }

  async #run(jobs: Job[]): Promise<void> {
    if (jobs.length === 0) return;
    try {
      const replies = await this.#commit(jobs.map(({ request }) => request));
      for (const [at, reply] of replies.entries()) jobs[at]?.resolve(reply);
    } catch (error) {
      const isOutage = error instanceof DatabaseUnavailableError;
      const failed = isOutage ? [...jobs, ...this.#waiting.splice(0)] : jobs;
      if (isOutage || jobs.length === 1) for (const job of failed) job.reject(error);
      // Tried alone, only the request that is at fault fails.
      else for (const job of jobs) await this.#run([job]);
    }
  }
}
