import { hash } from "node:crypto";
import {
  forgetAtMs,
  holdsGuard,
  JOURNAL_VERSION,
  type JournalEntry,
  withoutDetails,
} from "@belay/sdk/protocol";
import { checkVersion } from "../formats/version.ts";
import type { Prisma } from "../generated/client.ts";
import { type Columns, upsertRows } from "../sql/bulk.ts";
import { bool, float8, hexTraceId as hexUuid, int4, text } from "../sql/column-types.ts";

/** An entry's times stay as its client gave them. Adding `skewMs` puts them on the server's clock. */
export interface StoredEntry {
  entry: JournalEntry;
  skewMs: number;
}

export interface EntryRow {
  format: number;
  skewMs: number;
  entry: string;
  details: string | null;
}

/** Names may hold text that PostgreSQL cannot, so they are looked up by a hash. */
const hashOf = (...parts: unknown[]) => hash("sha256", JSON.stringify(parts)).slice(0, 32);

export const keyHash = (projectId: number, { tool, key }: JournalEntry) =>
  hashOf(projectId, tool, key);
export const workerHash = (tool: string, version: string) => hashOf(tool, version);

/** An entry `holds` its guard against repeats, or lets them by and is only `watching` for their success. */
export const guardHash = (projectId: number, role: "holds" | "watching", guard: string) =>
  hashOf(projectId, role, guard);

export function isWatching(entry: JournalEntry): boolean {
  return entry.state === "failed" && entry.handedOff && !entry.resolution;
}

export function storedEntryOf({ format, skewMs, entry, details }: EntryRow): StoredEntry {
  checkVersion("journal entry", format, JOURNAL_VERSION);
  return { skewMs, entry: { ...JSON.parse(entry), ...JSON.parse(details ?? "{}") } };
}

function rowOf(projectId: number, { entry, skewMs }: StoredEntry) {
  const { guard, brief, exactArguments } = entry;
  const retry = entry.state === "queued" ? entry.retry : undefined;
  const role = holdsGuard(entry) ? "holds" : isWatching(entry) && "watching";
  const onServerClock = (ms: number | undefined) => (ms === undefined ? ms : ms + skewMs);
  return {
    projectId,
    id: entry.id.replaceAll("-", ""),
    format: JOURNAL_VERSION,
    skewMs,
    dueAtMs: retry?.dueAtMs,
    expiresAtMs: retry?.expiresAtMs,
    lapsesAtMs: onServerClock(entry.deadlineMs),
    forgetAtMs: onServerClock(forgetAtMs(entry)),
    needsContext: retry?.needsContext ?? false,
    keyHash: keyHash(projectId, entry),
    guardHash: guard !== undefined && role ? guardHash(projectId, role, guard) : undefined,
    workerHash: retry && workerHash(entry.tool, entry.toolVersion),
    // JSON escapes NUL and lone surrogates, so any text comes back exactly.
    entry: JSON.stringify(withoutDetails(entry)),
    details:
      (brief ?? exactArguments) === undefined
        ? undefined
        : JSON.stringify({ brief, exactArguments }),
  };
}

const columns: Columns<ReturnType<typeof rowOf>> = {
  projectId: int4,
  id: hexUuid,
  format: int4,
  skewMs: float8,
  dueAtMs: float8,
  expiresAtMs: float8,
  lapsesAtMs: float8,
  forgetAtMs: float8,
  needsContext: bool,
  keyHash: hexUuid,
  guardHash: hexUuid,
  workerHash: hexUuid,
  entry: text,
  details: text,
};

export async function saveEntries(
  tx: Prisma.TransactionClient,
  projectId: number,
  entries: StoredEntry[],
): Promise<void> {
  if (entries.length === 0) return;
  const rows = entries.map((stored) => rowOf(projectId, stored));
  await tx.$executeRaw(upsertRows("JournalEntry", columns, ["projectId", "id"], rows));
}
