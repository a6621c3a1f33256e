import type { Prisma } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { PASSWORD_PROVIDER, withUsersLock } from "./users.ts";

/** Also clears away every session that has run out. */
export async function noteLogin({ prisma }: QueryContext, userId: string): Promise<void> {
  const now = new Date();
  await prisma.user.updateMany({ where: { id: userId }, data: { lastLoginAt: now } });
  await prisma.loginSession.deleteMany({ where: { expiresAt: { lt: now } } });
}

export async function getPasswordHash(
  { prisma }: { prisma: Prisma.TransactionClient },
  email: string,
): Promise<string | null> {
  const user = await prisma.user.findUnique({ where: { email } });
  const where = { providerId: PASSWORD_PROVIDER, accountId: user?.id ?? "" };
  return (await prisma.loginAccount.findFirst({ where }))?.password ?? null;
}

/**
 * Checking a password takes long enough for a reset to pass meanwhile, and to miss the session that
 * the old password is about to open. This ends such a session, and says whether it stands.
 */
export function confirmSession(
  { prisma }: QueryContext,
  { token, email, passwordHash }: { token: string; email: string; passwordHash: string | null },
): Promise<boolean> {
  return withUsersLock(prisma, async (tx) => {
    if ((await getPasswordHash({ prisma: tx }, email)) === passwordHash) return true;
    await tx.loginSession.deleteMany({ where: { token } });
    return false;
  });
}
