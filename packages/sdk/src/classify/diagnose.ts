import { isRecord } from "../json.ts";
import { diagnoseClientError } from "./client-errors.ts";
import { diagnosePostgres, diagnoseRedisReply } from "./database-errors.ts";
import { mayHideEarlierRequest } from "./earlier-requests.ts";
import type { Diagnosis, ErrorFields } from "./failure.ts";
import { diagnoseHttp } from "./http-status.ts";
import { ToolError } from "./tool-error.ts";

/** Ends a walk over causes and groups that loop. */
const MAX_ERRORS_READ = 64;
const UNRECOGNISED: Diagnosis = { mode: "permanent" };

interface Walk {
  errorsLeft: number;
}

/** Reads an error and those inside it. The outermost one that says anything decides the mode. */
export function diagnose(error: unknown): Diagnosis {
  try {
    return visit(error, { errorsLeft: MAX_ERRORS_READ }) ?? UNRECOGNISED;
  } catch {
    // A getter or a proxy threw.
    return UNRECOGNISED;
  }
}

function visit(error: unknown, walk: Walk): Diagnosis | undefined {
  if (!isRecord(error) || walk.errorsLeft-- <= 0) return undefined;
  if (ToolError.is(error)) {
    const notApplied = error.notApplied ?? (error.mode === "permanent" && causeAgrees(error, walk));
    return { mode: error.mode, forModel: error.message, notApplied };
  }
  const own =
    diagnoseHttp(error) ??
    diagnoseGroup(error, walk) ??
    diagnosePostgres(error) ??
    diagnoseRedisReply(error) ??
    diagnoseClientError(error);
  const found = own ?? diagnoseWrapped(error, walk);
  if (!found?.notApplied) return found;
  const holds = !mayHideEarlierRequest(error) && (!own?.status || causeAgrees(error, walk));
  return holds ? found : { ...found, notApplied: false };
}

/** A refusal that was made out of another error, such as a timeout, proves only what that does. */
function causeAgrees({ cause }: { cause?: unknown }, walk: Walk): boolean {
  return !isRecord(cause) || visit(cause, walk)?.notApplied === true;
}

/** An `AggregateError`, or a client's record of its own retries. */
function diagnoseGroup(error: ErrorFields, walk: Walk): Diagnosis | undefined {
  if (!Array.isArray(error.errors)) return undefined;
  const last = visit(error.lastError, walk);
  const members = error.errors.map((member) => visit(member, walk));
  const decisive = error.lastError
    ? last
    : (members.find((member) => member && member.mode !== "permanent") ?? members.find(Boolean));
  return decisive && { ...decisive, notApplied: members.every((member) => member?.notApplied) };
}

function diagnoseWrapped(error: ErrorFields, walk: Walk): Diagnosis | undefined {
  if (error.cause) return visit(error.cause, walk);
  // Where OpenAI's agents and node-redis put the last error of many steps or tries.
  const found = visit(error.error ?? error.socketError, walk);
  return found && { ...found, notApplied: false };
}
