import { randomUUID } from "node:crypto";
import { ConflictError } from "../conflict-error.ts";
import { oneOf } from "../formats/words.ts";
import type { Prisma, PrismaClient, User } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { lock } from "../sql/locks.ts";
import { ROLES, type Role, type UserView } from "./views.ts";

type Tx = Prisma.TransactionClient;

export interface NewUser {
  email: string;
  role: Role;
  passwordHash?: string;
}

/** The provider under which better-auth looks for a password. */
export const PASSWORD_PROVIDER = "credential";

/** One change to users at a time, so that two admins cannot each remove the other. */
export function withUsersLock<Result>(prisma: PrismaClient, work: (tx: Tx) => Promise<Result>) {
  return prisma.$transaction(async (tx) => {
    await lock(tx, "users");
    return work(tx);
  });
}

export async function listUsers({ prisma }: QueryContext): Promise<{ users: UserView[] }> {
  return { users: (await prisma.user.findMany({ orderBy: { email: "asc" } })).map(userViewOf) };
}

export function addUser({ prisma }: QueryContext, user: NewUser): Promise<UserView> {
  return withUsersLock(prisma, (tx) => insertUser(tx, user));
}

export async function insertUser(tx: Tx, { email, role, passwordHash }: NewUser) {
  if (await tx.user.findUnique({ where: { email } })) {
    throw new ConflictError(`${email} is already a user.`);
  }
  const hasPassword = passwordHash !== undefined;
  const user = await tx.user.create({ data: { id: randomUUID(), email, role, hasPassword } });
  if (hasPassword) await setPassword(tx, user.id, passwordHash);
  if (role === "admin") await tx.setupToken.deleteMany();
  return userViewOf(user);
}

/** A new password ends the user's sessions. */
export function changeUser(
  { prisma }: QueryContext,
  id: string,
  { role, passwordHash }: Partial<Omit<NewUser, "email">>,
): Promise<UserView | null> {
  return withUsersLock(prisma, async (tx) => {
    const user = await tx.user.findUnique({ where: { id } });
    if (!user) return null;
    if (role && role !== "admin") await keepAnAdmin(tx, user);
    if (passwordHash) await setPassword(tx, id, passwordHash);
    const data = { role, hasPassword: user.hasPassword || passwordHash !== undefined };
    return userViewOf(await tx.user.update({ where: { id }, data }));
  });
}

export function removeUser({ prisma }: QueryContext, id: string): Promise<{ id: string } | null> {
  return withUsersLock(prisma, async (tx) => {
    const user = await tx.user.findUnique({ where: { id } });
    if (!user) return null;
    await keepAnAdmin(tx, user);
    await tx.loginSession.deleteMany({ where: { userId: id } });
    await tx.loginAccount.deleteMany({ where: { userId: id } });
    return tx.user.delete({ where: { id }, select: { id: true } });
  });
}

async function keepAnAdmin(tx: Tx, leaving: User): Promise<void> {
  if (leaving.role === "admin" && (await tx.user.count({ where: { role: "admin" } })) === 1) {
    throw new ConflictError(`${leaving.email} is the only admin. Make another one first.`);
  }
}

async function setPassword(tx: Tx, userId: string, password: string): Promise<void> {
  const account = { providerId: PASSWORD_PROVIDER, accountId: userId };
  await tx.loginAccount.upsert({
    where: { providerId_accountId: account },
    create: { ...account, id: randomUUID(), userId, password },
    update: { password },
  });
  await tx.loginSession.deleteMany({ where: { userId } });
}

type UserRow = Pick<User, "id" | "email" | "role" | "hasPassword" | "createdAt"> &
  Partial<Pick<User, "lastLoginAt">>;

export function userViewOf(user: UserRow): UserView {
  return {
    id: user.id,
    email: user.email,
    role: oneOf(ROLES, user.role),
    hasPassword: user.hasPassword,
    createdAt: user.createdAt.toISOString(),
    lastLoginAt: user.lastLoginAt?.toISOString() ?? null,
  };
}
