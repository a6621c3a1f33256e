import {
  KEY_SCOPES,
  type KeyIdentity,
  type KeyView,
  MAX_PASSWORD_CHARS,
  MIN_PASSWORD_CHARS,
  ROLES,
  type UserView,
} from "@belay/store/views";
import { z } from "zod";
import { oneOf, typed } from "../../params.ts";
import { instant } from "./common.ts";

export const user = z
  .object({
    id: z.string(),
    email: z.string(),
    role: z.enum(ROLES),
    hasPassword: z.boolean(),
    createdAt: instant,
    lastLoginAt: instant.nullable(),
  })
  .meta({ id: "User" }) satisfies z.ZodType<UserView>;

export const keyIdentity = z.object({
  id: z.string(),
  project: z.string(),
  name: z.string(),
  scope: z.enum(KEY_SCOPES),
}) satisfies z.ZodType<KeyIdentity>;

export const key = keyIdentity.extend({
  hint: z.string(),
  createdAt: instant,
  lastUsedAt: instant.nullable(),
  revokedAt: instant.nullable(),
}) satisfies z.ZodType<KeyView>;

export const idParams = z.object({ id: z.guid("must be a UUID").toLowerCase() });

export const email = typed(254).toLowerCase().check(z.email("must be an e-mail address"));

export const anyPassword = z
  .string("must be text")
  .max(MAX_PASSWORD_CHARS, `must be at most ${MAX_PASSWORD_CHARS} characters`);

export const newPassword = anyPassword.min(
  MIN_PASSWORD_CHARS,
  `must be at least ${MIN_PASSWORD_CHARS} characters`,
);

export const role = oneOf(ROLES);
