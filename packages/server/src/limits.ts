const MIB = 2 ** 20;

export const HTTP_LIMITS = {
  /** Each size holds before and after decompression. */
  otlpBytes: 64 * MIB,
  apiBytes: MIB,
  /** Room for a request whose every entry has arguments of the greatest length, all escaped. */
  journalBytes: 32 * MIB,
  /** Validation makes an object for each fault, and one `{}` can have a dozen. */
  apiValues: 10_000,
  /** A claim takes four for each of up to 10,000 tools. */
  journalValues: 60_000,
  /** So many bodies of the largest size fit in memory together: two, each beside its gzip. */
  bodiesHeld: 4,
  /** But a route of the API has at least this. */
  apiRoomBytes: 16 * MIB,
  /** The Collector's own deadline. A slower sender would keep its room from the others. */
  bodySeconds: 30,
  importsAtOnce: 2,
  /** Longer than an import waits for the store, since it reads nothing meanwhile. */
  importIdleSeconds: 60,
  /** For a whole request to arrive. Only an import may take more than `bodySeconds`. */
  requestMinutes: 60,
  connections: 10_000,
  drainSeconds: 10,
} as const;
