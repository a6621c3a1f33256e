import { DatabaseUnavailableError } from "../database/unavailable.ts";
import { endOfTransaction, type Load } from "./load.ts";
import type { Parcel } from "./parcel.ts";
import type { Receipt } from "./trace-change.ts";

type Commit = (parcels: Parcel[]) => Promise<Map<Parcel, Receipt>>;

interface Job {
  parcels: Parcel[];
  load: Load;
  resolve(receipts: Receipt[]): void;
  reject(error: unknown): void;
}

/** Runs one transaction at a time. Jobs that arrive meanwhile share the next, and its fsync. */
export class CommitQueue {
  readonly #commit: Commit;
  readonly #waiting: Job[] = [];
  #isDraining = false;

  constructor(commit: Commit) {
    this.#commit = commit;
  }

  /** Resolves once the parcels are committed. */
  submit(parcels: Parcel[], load: Load): Promise<Receipt[]> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ parcels, load, resolve, reject });
      if (!this.#isDraining) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    while (this.#waiting.length > 0) {
      const count = endOfTransaction(this.#waiting, 0, (job) => job.load);
      await this.#run(this.#waiting.splice(0, count));
    }
    this.#isDraining = false;
  }

  async #run(jobs: Job[]): Promise<void> {
    try {
      const receipts = await this.#commit(jobs.flatMap((job) => job.parcels));
      for (const job of jobs) job.resolve(job.parcels.flatMap((one) => receipts.get(one) ?? []));
    } catch (error) {
      if (error instanceof DatabaseUnavailableError) {
        // Those still waiting would each wait out the same failure in turn.
        for (const job of [...jobs, ...this.#waiting.splice(0)]) job.reject(error);
      } else if (jobs.length === 1) {
        jobs[0]?.reject(error);
      } else {
        // One of them is at fault, and must not take its neighbours with it.
        for (const job of jobs) await this.#run([job]);
      }
    }
  }
}
