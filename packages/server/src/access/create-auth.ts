import type { Store } from "@belay/store";
import { MAX_PASSWORD_CHARS, MIN_PASSWORD_CHARS } from "@belay/store/views";
import type { BetterAuthPlugin } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import { COOKIE_PREFIX } from "./options.ts";

const SESSION_SECONDS = 14 * 24 * 60 * 60;

/** The provider's tokens open the provider, and Belay has no further use for them. */
const NO_TOKENS = {
  accessToken: undefined,
  refreshToken: undefined,
  idToken: undefined,
  accessTokenExpiresAt: undefined,
  refreshTokenExpiresAt: undefined,
  scope: undefined,
};

/** better-auth as a library: its own endpoints are never mounted, and Belay's routes call it. */
export async function createAuth(store: Store, plugins: BetterAuthPlugin[] = []) {
  // The variable would overrule the option.
  process.env.BETTER_AUTH_TELEMETRY = "false";
  return betterAuth({
    database: prismaAdapter(store.loginTables, { provider: "postgresql" }),
    secret: await store.getCookieSecret(),
    // It builds no link that anyone follows.
    baseURL: "http://localhost",
    plugins,
    telemetry: { enabled: false },
    // Its lines quote e-mail addresses.
    logger: { disabled: true },
    // It limits only its own endpoints, and believes X-Forwarded-For. See limit-tries.ts.
    rateLimit: { enabled: false },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: MIN_PASSWORD_CHARS,
      maxPasswordLength: MAX_PASSWORD_CHARS,
    },
    user: {
      additionalFields: {
        role: { type: "string", input: false },
        hasPassword: { type: "boolean", input: false },
        lastLoginAt: { type: "date", input: false, required: false },
      },
    },
    session: { modelName: "loginSession", expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    account: {
      modelName: "loginAccount",
      // So a stranger who begins a login writes nothing to the database.
      storeStateStrategy: "cookie",
      updateAccountOnSignIn: false,
    },
    databaseHooks: {
      account: { create: { before: async () => ({ data: NO_TOKENS }) } },
      session: { create: { after: ({ userId }) => store.noteLogin(userId) } },
    },
    advanced: {
      cookiePrefix: COOKIE_PREFIX,
      // Decided for each request. See pass-cookies.ts.
      useSecureCookies: false,
      ipAddress: { disableIpTracking: true },
      // The tables leave out the columns of features that are off.
      database: { validateSchema: false },
    },
  });
}
