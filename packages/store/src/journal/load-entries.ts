import type { JournalRequest } from "@belay/sdk/protocol";
import { Prisma } from "../generated/client.ts";
import {
  type EntryRow,
  guardHash,
  keyHash,
  type StoredEntry,
  storedEntryOf,
  workerHash,
} from "./entry-rows.ts";

/** An entry that is only looked at needs no details, which can be large. */
const BARE = Prisma.sql`SELECT format, "skewMs", entry, NULL::text AS details FROM "JournalEntry"`;
const WHOLE = Prisma.sql`SELECT format, "skewMs", entry, details FROM "JournalEntry"`;

/** Every entry that the requests can concern, in one statement. Those that they can change are whole. */
export function loadConcerned(
  db: Prisma.TransactionClient,
  projectId: number,
  requests: JournalRequest[],
): Promise<StoredEntry[]> {
  const put = requests.flatMap((request) => request.put ?? []);
  const begun = requests.flatMap((request) => request.begin ?? []);
  const read = requests.flatMap((request) => request.read ?? []);
  const keys = begun.map((entry) => keyHash(projectId, entry));
  const guards = [
    ...begun.flatMap(({ guard }) =>
      guard === undefined ? [] : guardHash(projectId, "holds", guard),
    ),
    ...put.flatMap(({ guard, state }) =>
      guard === undefined || state !== "done"
        ? []
        : [guardHash(projectId, "watching", guard), guardHash(projectId, "holds", guard)],
    ),
  ];
  const ids = [...put, ...begun].map(({ id }) => id);

  return load(db, [
    ...lookUp(BARE, projectId, "keyHash", keys),
    ...lookUp(BARE, projectId, "guardHash", guards),
    ...lookUp(BARE, projectId, "id", read),
    ...lookUp(WHOLE, projectId, "id", ids),
    // Each entry that is put may take one of the longest due out of the queue.
    ...requests.flatMap((request) => longestDue(projectId, request, put.length + 1)),
  ]);
}

export function loadById(db: Prisma.TransactionClient, projectId: number, id: string) {
  return load(db, lookUp(WHOLE, projectId, "id", [id]));
}

export function loadOverdue(
  db: Prisma.TransactionClient,
  projectId: number,
  nowMs: number,
  limit: number,
) {
  return load(db, [
    Prisma.sql`${WHOLE} WHERE "projectId" = ${projectId} AND "lapsesAtMs" <= ${nowMs}
      ORDER BY "lapsesAtMs" LIMIT ${limit}`,
  ]);
}

/** The hashes cover the project, but naming it sends the statement to one shard. */
function lookUp(
  select: Prisma.Sql,
  projectId: number,
  column: "id" | "keyHash" | "guardHash",
  values: string[],
): Prisma.Sql[] {
  if (values.length === 0) return [];
  const isAmong = Prisma.sql`${Prisma.raw(`"${column}"`)} = ANY(${values}::uuid[])`;
  return [Prisma.sql`${select} WHERE "projectId" = ${projectId} AND ${isAmong}`];
}

/** The conditions are those of `isClaimable`. */
function longestDue(
  projectId: number,
  { claim, nowMs }: JournalRequest,
  limit: number,
): Prisma.Sql[] {
  if (!claim) return [];
  const workers = claim.tools.map(({ name, version }) => workerHash(name, version));
  const hasContext =
    claim.contextFor === true
      ? Prisma.empty
      : Prisma.sql`AND (NOT "needsContext" OR id = ANY(${claim.contextFor}::uuid[]))`;
  return [
    Prisma.sql`${WHOLE} WHERE "projectId" = ${projectId} AND id = ANY(ARRAY(
      SELECT due.id FROM unnest(${workers}::uuid[]) AS worker, LATERAL (
        SELECT id, "dueAtMs" FROM "JournalEntry"
        WHERE "projectId" = ${projectId} AND "workerHash" = worker
          AND "dueAtMs" <= ${nowMs} AND "expiresAtMs" > ${nowMs} ${hasContext}
        ORDER BY "dueAtMs" LIMIT ${limit}) AS due
      ORDER BY due."dueAtMs" LIMIT ${limit}))`,
  ];
}

async function load(db: Prisma.TransactionClient, selects: Prisma.Sql[]): Promise<StoredEntry[]> {
  if (selects.length === 0) return [];
  const rows = await db.$queryRaw<EntryRow[]>(Prisma.join(selects, " UNION ALL "));
  // Of a row that was found twice, the whole one comes last and so is the one that a table keeps.
  return rows
    .sort((a, b) => Number(a.details !== null) - Number(b.details !== null))
    .map(storedEntryOf);
}
