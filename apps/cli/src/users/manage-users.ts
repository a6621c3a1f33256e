import { z } from "zod";
import { asOwner } from "../admin/as-owner.ts";
import type { DatabaseOptions } from "../admin/data-option.ts";
import type { OwnerApi } from "../admin/owner-api.ts";
import { printTable, timeCell } from "../admin/print-table.ts";
import { getPassword } from "./get-password.ts";

export interface PasswordOptions extends DatabaseOptions {
  generate?: boolean;
}

export interface AddOptions extends PasswordOptions {
  role: string;
  oidcOnly?: boolean;
}

export interface ListOptions extends DatabaseOptions {
  json?: boolean;
}

const userView = z.looseObject({
  id: z.string(),
  email: z.string(),
  role: z.string(),
  hasPassword: z.boolean(),
  lastLoginAt: z.string().nullable(),
});
const userList = z.object({ users: z.array(userView) });

// Reports go to the standard error, so that a generated password stands alone on the output.

export async function addUser(email: string, { data, role, generate, oidcOnly }: AddOptions) {
  const password = oidcOnly ? undefined : await getPassword(generate);
  const user = await asOwner({ data, mayCreate: true }, (api) =>
    api.json("POST", "/users", userView, { email, role, password }),
  );
  console.error(`Added ${user.email} as ${user.role}.`);
  if (generate) console.log(password);
}

export async function listUsers({ data, json }: ListOptions) {
  const { users } = await asOwner({ data }, (api) => api.json("GET", "/users", userList));
  if (json) return console.log(JSON.stringify({ users }, null, 2));
  if (users.length === 0) return console.error('No users. Add one with "belay users add".');
  printTable(
    users.map((user) => ({
      email: user.email,
      role: user.role,
      password: user.hasPassword ? "set" : "none",
      "last sign-in": timeCell(user.lastLoginAt),
    })),
  );
}

export async function setRole(email: string, role: string, { data }: DatabaseOptions) {
  const user = await changeUser(email, { role }, data);
  console.error(`The role of ${user.email} is now ${user.role}.`);
}

export async function setPassword(email: string, { data, generate }: PasswordOptions) {
  const password = await getPassword(generate);
  const user = await changeUser(email, { password }, data);
  console.error(`Set the password of ${user.email}, and ended their sessions.`);
  if (generate) console.log(password);
}

export async function removeUser(email: string, { data }: DatabaseOptions) {
  await asOwner({ data }, async (api) => api.json("DELETE", await pathOf(email, api), z.unknown()));
  console.error(`Removed ${email}.`);
}

function changeUser(email: string, changes: object, data: string | undefined) {
  return asOwner({ data }, async (api) =>
    api.json("PATCH", await pathOf(email, api), userView, changes),
  );
}

async function pathOf(email: string, api: OwnerApi): Promise<string> {
  const { users } = await api.json("GET", "/users", userList);
  const user = users.find((one) => one.email === email.trim().toLowerCase());
  if (user) return `/users/${user.id}`;
  throw new Error(`No user has the address ${email}. "belay users list" shows them.`);
}
