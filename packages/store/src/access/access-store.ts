import { guarded } from "../database/unavailable.ts";
import type { QueryContext } from "../queries/context.ts";
import { addProject } from "./add-project.ts";
import { returnAttempt, takeAttempt } from "./attempts.ts";
import { addFirstAdmin, hasAdmin, issueSetupToken } from "./first-admin.ts";
import { addKey, listKeys, presentKey, revokeKey } from "./keys.ts";
import { confirmSession, getPasswordHash, noteLogin } from "./logins.ts";
import { getCookieSecret } from "./secrets.ts";
import { addUser, changeUser, listUsers, removeUser } from "./users.ts";

export type AccessStore = ReturnType<typeof createAccessStore>;

/** None of it asks for room on the disk: an admin must be able to sign in and make some. */
export function createAccessStore(context: QueryContext) {
  const bound =
    <Input extends unknown[], Result>(
      work: (context: QueryContext, ...input: Input) => Promise<Result>,
    ) =>
    (...input: Input) =>
      guarded(() => work(context, ...input));
  const loginTables: object = context.prisma;
  return {
    /** The Prisma client, for the auth library's adapter alone. */
    loginTables,
    addProject: bound(addProject),
    addKey: bound(addKey),
    listKeys: bound(listKeys),
    revokeKey: bound(revokeKey),
    presentKey: bound(presentKey),
    addUser: bound(addUser),
    listUsers: bound(listUsers),
    changeUser: bound(changeUser),
    removeUser: bound(removeUser),
    hasAdmin: bound(hasAdmin),
    issueSetupToken: bound(issueSetupToken),
    addFirstAdmin: bound(addFirstAdmin),
    getCookieSecret: bound(getCookieSecret),
    getPasswordHash: bound(getPasswordHash),
    confirmSession: bound(confirmSession),
    noteLogin: bound(noteLogin),
    takeAttempt: bound(takeAttempt),
    returnAttempt: bound(returnAttempt),
  };
}
