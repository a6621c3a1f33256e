import { guarded, type Store, userViewOf } from "@belay/store";
import type { UserView } from "@belay/store/views";
import { isAPIError } from "better-auth/api";
import { hashPassword } from "better-auth/crypto";
import { createAuth } from "./create-auth.ts";

/** Passwords and sessions. Each `Headers` that comes back holds the cookies to set. */
export async function openSessions(store: Store) {
  const { api } = await createAuth(store);
  return {
    hashPassword,

    /** Read from the database each time, so a change to a user counts from their next request. */
    async userOf(cookie: string): Promise<UserView | null> {
      const session = await guarded(() => api.getSession({ headers: new Headers({ cookie }) }));
      return session && userViewOf(session.user);
    },

    /** Null if the address or the password is wrong. Either takes as long as the other. */
    async signIn(body: { email: string; password: string }) {
      const { email } = body;
      const passwordHash = await store.getPasswordHash(email);
      const opened = await unless("INVALID_EMAIL_OR_PASSWORD", () =>
        api.signInEmail({ body, returnHeaders: true }),
      );
      if (!opened) return null;
      const { token, user } = opened.response;
      if (!(await store.confirmSession({ token, email, passwordHash }))) return null;
      return { user: userViewOf({ ...user, lastLoginAt: new Date() }), headers: opened.headers };
    },

    async signOut(cookie: string): Promise<Headers> {
      const headers = new Headers({ cookie });
      return (await guarded(() => api.signOut({ headers, returnHeaders: true }))).headers;
    },

    /** Ends every session of the user and opens a new one. Null if the current password is wrong. */
    async changePassword(cookie: string, change: { currentPassword: string; newPassword: string }) {
      const body = { ...change, revokeOtherSessions: true };
      const changed = await unless("INVALID_PASSWORD", () =>
        api.changePassword({ body, headers: new Headers({ cookie }), returnHeaders: true }),
      );
      return changed?.headers ?? null;
    },
  };
}

async function unless<Result>(code: string, work: () => Promise<Result>): Promise<Result | null> {
  try {
    return await guarded(work);
  } catch (error) {
    if (isAPIError(error) && error.body?.code === code) return null;
    throw error;
  }
}
