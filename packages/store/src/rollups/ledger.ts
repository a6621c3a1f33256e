import { type KnownSeries, knownSeries, type Series } from "./series.ts";
import { Tally } from "./tally.ts";

/** One series' changes, by minute. */
export class Account {
  readonly series: Series;
  readonly seriesId: bigint;
  readonly minutes = new Map<number, Tally>();

  constructor({ series, seriesId }: KnownSeries) {
    this.series = series;
    this.seriesId = seriesId;
  }

  at(minute: number): Tally {
    let tally = this.minutes.get(minute);
    if (!tally) {
      tally = new Tally();
      this.minutes.set(minute, tally);
    }
    return tally;
  }
}

/** The signed changes that one transaction makes to the rollups. */
export class Ledger {
  readonly #accounts = new Map<string, Account>();

  account(labels: Series): Account {
    const known = knownSeries(labels);
    let account = this.#accounts.get(known.key);
    if (!account) {
      account = new Account(known);
      this.#accounts.set(known.key, account);
    }
    return account;
  }

  accounts(): Account[] {
    return [...this.#accounts.values()];
  }
}
