import type { QueryContext } from "../queries/context.ts";
import { hashSecret } from "./secrets.ts";

/** So many tries for a subject, in a window that opens with its first. */
export interface Allowance {
  subject: string;
  tries: number;
  windowMs: number;
}

/**
 * Takes a try from each allowance, or else from none and gives the time until one is free. The
 * count is atomic, so tries that come at once, to any process, cannot pass the limit together.
 */
export async function takeAttempt(
  context: QueryContext,
  allowances: Allowance[],
): Promise<{ waitMs: number } | null> {
  const { prisma } = context;
  const now = Date.now();
  await prisma.loginAttempts.deleteMany({ where: { endsAt: { lte: new Date(now) } } });
  for (const [taken, { subject, tries, windowMs }] of allowances.entries()) {
    const id = hashSecret(subject);
    const counted = await prisma.$executeRaw`
      INSERT INTO "LoginAttempts" AS old (id, count, "endsAt")
      VALUES (${id}, 1, ${new Date(now + windowMs)})
      ON CONFLICT (id) DO UPDATE SET count = old.count + 1 WHERE old.count < ${tries}`;
    if (counted > 0) continue;
    await returnAttempt(context, allowances.slice(0, taken));
    const spent = await prisma.loginAttempts.findUnique({ where: { id } });
    return { waitMs: (spent?.endsAt.getTime() ?? now) - now };
  }
  return null;
}

/** For a try that should not count, such as one that succeeded. */
export async function returnAttempt({ prisma }: QueryContext, allowances: Allowance[]) {
  for (const { subject } of allowances) {
    const id = hashSecret(subject);
    await prisma.loginAttempts.updateMany({ where: { id }, data: { count: { decrement: 1 } } });
    await prisma.loginAttempts.deleteMany({ where: { id, count: { lte: 0 } } });
  }
}
