/** The database cannot do the work now, but the same work may succeed later. */
export class DatabaseUnavailableError extends Error {
  override readonly name = "DatabaseUnavailableError";
}

const UNREACHABLE = "it cannot be reached";
const OVERLOADED = "it is overloaded";
const REFUSED = "it refuses Belay's connection";

/**
 * Matched against the codes of Node, PostgreSQL and Prisma, the kinds of Prisma's adapter, and the
 * messages of pg, which gives its own failures no code. The reasons go to HTTP clients, so they
 * repeat nothing from the error, which may name a host or a user.
 */
const REASONS: [code: RegExp, reason: string][] = [
  [/^E(CONN[A-Z]+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|(HOST|NET)(UNREACH|DOWN))$/, UNREACHABLE],
  [/^(08\w{3}|P100[128]|P101[17]|TlsConnectionError)$/, UNREACHABLE],
  [/^(DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/, UNREACHABLE],
  [/^(Connection terminated|timeout expired$)|^Client .* is not queryable$/, UNREACHABLE],
  [/^(57P0\d|Cannot use a pool after calling end on the pool)$/, "it is stopping or starting"],
  [/^(53100|58030)$/, "its disk is full or failing"],
  [/^25006$/, "it is read-only"],
  [/^(28\w{3}|3D000|P100[03]|P1010)$/, REFUSED],
  [/^(53\w{3}|57014|55P03|25P0[34]|40001|40P01|P202[48]|P203[47])$/, OVERLOADED],
  [/^timeout exceeded when trying to connect$/, OVERLOADED],
];

/** Runs database work, and turns every failure that is an outage into DatabaseUnavailableError. */
export async function guarded<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw asOutage(error) ?? error;
  }
}

function asOutage(error: unknown): DatabaseUnavailableError | undefined {
  if (error instanceof DatabaseUnavailableError) return error;
  if (typeof error !== "object" || error === null) return undefined;

  const field = (name: string): unknown => Reflect.get(error, name);
  const labels = ["code", "originalCode", "kind", "message"].map(field).map(String);
  const known = REASONS.find(([code]) => labels.some((label) => code.test(label)));
  if (known) {
    return new DatabaseUnavailableError(`The database is unavailable: ${known[1]}.`, {
      cause: error,
    });
  }
  // Prisma keeps the driver's error under meta.driverAdapterError.cause.
  return asOutage(field("meta") ?? field("driverAdapterError") ?? field("cause"));
}
