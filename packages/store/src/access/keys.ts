import { randomUUID } from "node:crypto";
import { cleanText } from "../formats/text.ts";
import { oneOf } from "../formats/words.ts";
import type { ApiKey } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { hashSecret, randomSecret } from "./secrets.ts";
import { KEY_SCOPES, type KeyIdentity, type KeyView } from "./views.ts";

export const KEY_PREFIX = "belay_";
const HINT_CHARS = KEY_PREFIX.length + 6;
const LAST_USE_PRECISION_MS = 60_000;

const include = { project: { select: { name: true } } } as const;

/** The only time that the key itself is known. */
export async function addKey(
  { prisma, projects }: QueryContext,
  { project, name, scope }: Omit<KeyIdentity, "id">,
): Promise<KeyView & { key: string }> {
  const key = KEY_PREFIX + randomSecret();
  const data = {
    id: randomUUID(),
    projectId: await projects.idToWrite(project),
    name: cleanText(name),
    scope,
    hash: hashSecret(key),
    hint: `${key.slice(0, HINT_CHARS)}…`,
  };
  return { ...viewOf(await prisma.apiKey.create({ data, include })), key };
}

export async function listKeys(
  { prisma, projects }: QueryContext,
  { project }: { project?: string },
): Promise<{ keys: KeyView[] }> {
  const where = project === undefined ? {} : { projectId: await projects.idToRead(project) };
  const rows = await prisma.apiKey.findMany({ where, include, orderBy: { createdAt: "desc" } });
  return { keys: rows.map(viewOf) };
}

export async function revokeKey({ prisma }: QueryContext, id: string): Promise<KeyView | null> {
  await prisma.apiKey.updateMany({
    where: { id, revokedAt: null },
    data: { revokedAt: new Date() },
  });
  const row = await prisma.apiKey.findUnique({ where: { id }, include });
  return row && viewOf(row);
}

/** The key with this hash, revoked or not. If it is valid, this counts as a use. */
export async function presentKey({ prisma }: QueryContext, hash: string): Promise<KeyView | null> {
  const row = await prisma.apiKey.findUnique({ where: { hash }, include });
  if (!row) return null;
  const now = new Date();
  if (!row.revokedAt && now.getTime() - (row.lastUsedAt?.getTime() ?? 0) > LAST_USE_PRECISION_MS) {
    // A database that takes no writes can still be read.
    await prisma.apiKey.updateMany({ where: { hash }, data: { lastUsedAt: now } }).catch(() => {});
  }
  return viewOf(row);
}

function viewOf(row: ApiKey & { project: { name: string } }): KeyView {
  return {
    id: row.id,
    project: row.project.name,
    name: row.name,
    scope: oneOf(KEY_SCOPES, row.scope),
    hint: row.hint,
    createdAt: row.createdAt.toISOString(),
    lastUsedAt: row.lastUsedAt?.toISOString() ?? null,
    revokedAt: row.revokedAt?.toISOString() ?? null,
  };
}
