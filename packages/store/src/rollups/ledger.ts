import { isSameSeries, type Series, type SeriesKind, seriesIdOf, seriesKey } from "./series.ts";
import { Tally } from "./tally.ts";

/** One series' changes, by minute. */
export class Account {
  readonly series: Series;
  readonly seriesId: bigint;
  readonly minutes = new Map<number, Tally>();

  constructor(series: Series) {
    this.series = series;
    this.seriesId = seriesIdOf(series);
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
  /** Neighbouring spans mostly share their series, and comparing labels is cheaper than a key. */
  readonly #latest = new Map<SeriesKind, Account>();

  account(series: Series): Account {
    const latest = this.#latest.get(series.kind);
    if (latest && isSameSeries(latest.series, series)) return latest;
    const key = seriesKey(series);
    let account = this.#accounts.get(key);
    if (!account) {
      account = new Account(series);
      this.#accounts.set(key, account);
    }
    this.#latest.set(series.kind, account);
    return account;
  }

  accounts(): Account[] {
    return [...this.#accounts.values()];
  }
}
