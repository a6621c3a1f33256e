import type { Prisma } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { hashSecret, randomSecret } from "./secrets.ts";
import { insertUser, type NewUser, withUsersLock } from "./users.ts";
import type { UserView } from "./views.ts";

/** Each start prints its own. Older ones lapse, so that a restart loop cannot fill the table. */
const KEPT_TOKENS = 100;

export async function hasAdmin({ prisma }: { prisma: Prisma.TransactionClient }) {
  return (await prisma.user.count({ where: { role: "admin" } })) > 0;
}

/** A token that makes the first admin at any process, or null if there is an admin. */
export function issueSetupToken({ prisma }: QueryContext): Promise<string | null> {
  return withUsersLock(prisma, async (tx) => {
    if (await hasAdmin({ prisma: tx })) return null;
    const token = randomSecret();
    const { id } = await tx.setupToken.create({ data: { hash: hashSecret(token) } });
    await tx.setupToken.deleteMany({ where: { id: { lte: id - KEPT_TOKENS } } });
    return token;
  });
}

/** Null if the token is unknown, or if there is an admin by now. */
export function addFirstAdmin(
  { prisma }: QueryContext,
  token: string,
  admin: Omit<NewUser, "role">,
): Promise<UserView | null> {
  return withUsersLock(prisma, async (tx) => {
    const isKnown = (await tx.setupToken.count({ where: { hash: hashSecret(token) } })) > 0;
    if (!isKnown || (await hasAdmin({ prisma: tx }))) return null;
    return insertUser(tx, { ...admin, role: "admin" });
  });
}
