import type { Diagnosis, ErrorFields } from "./failure.ts";

const REJECTED: Diagnosis = { mode: "permanent", notApplied: true };
const TURNED_AWAY: Diagnosis = { mode: "transient", notApplied: true };
const ROLLED_BACK_LATE: Diagnosis = { mode: "timeout", notApplied: true };
const TRANSIENT: Diagnosis = { mode: "transient" };
const PERMANENT: Diagnosis = { mode: "permanent" };

/** By SQLSTATE, or else by its class: the first two characters. */
const BY_SQLSTATE = new Map<string, Diagnosis>([
  ["08", TRANSIENT], // connection exception
  ["08P01", PERMANENT], // protocol violation, such as a wrong number of parameters
  ["22", REJECTED], // bad data
  ["23", REJECTED], // a broken constraint
  ["23505", PERMANENT], // a duplicate: as with a 409, this very write may have happened before
  ["25006", TURNED_AWAY], // read-only, as after a failover
  ["25P03", TRANSIENT], // idle in a transaction for too long
  ["28", REJECTED], // bad credentials
  ["3D000", REJECTED], // no such database
  ["40001", TURNED_AWAY], // serialisation failure
  ["40P01", TURNED_AWAY], // deadlock
  ["42", REJECTED], // syntax or access rule
  ["53200", TRANSIENT], // out of memory
  ["53300", TURNED_AWAY], // too many connections
  ["55P03", ROLLED_BACK_LATE], // lock timeout
  ["57014", ROLLED_BACK_LATE], // statement timeout
  ["57P01", TRANSIENT], // terminated, which can come after the commit
  ["57P02", TRANSIENT], // another backend crashed
  ["57P03", TURNED_AWAY], // starting up or shutting down
  ["57P05", TRANSIENT], // idle for too long
]);

/** Reads an error that a PostgreSQL server sent. */
export function diagnosePostgres(error: ErrorFields): Diagnosis | undefined {
  if (typeof error.severity !== "string") return undefined;
  const { code } = error;
  if (typeof code !== "string" || !/^[0-9A-Z]{5}$/.test(code)) return undefined;
  const diagnosis = BY_SQLSTATE.get(code) ?? BY_SQLSTATE.get(code.slice(0, 2)) ?? PERMANENT;
  return { ...diagnosis, type: code };
}

const PASSING_REPLY =
  /^(?:LOADING|BUSY|READONLY|TRYAGAIN|CLUSTERDOWN|MASTERDOWN|NOREPLICAS|ERR max number of clients) /;

/**
 * Reads a Redis server's error reply. None proves that nothing happened: a script can fail
 * halfway, and ioredis sends an unanswered command again after it reconnects.
 */
export function diagnoseRedisReply(error: ErrorFields): Diagnosis | undefined {
  const className = error.constructor?.name;
  const isReply = className === "ReplyError" || className === "SimpleError";
  if (!isReply || typeof error.message !== "string") return undefined;
  const type = /^[A-Z]+(?= )/.exec(error.message)?.[0];
  if (!type) return undefined;
  return { mode: PASSING_REPLY.test(error.message) ? "transient" : "permanent", type };
}
