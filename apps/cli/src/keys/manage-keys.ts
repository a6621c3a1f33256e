import { DEFAULT_PROJECT } from "@belay/sdk/conventions";
import { z } from "zod";
import { asOwner } from "../admin/as-owner.ts";
import type { DatabaseOptions } from "../admin/data-option.ts";
import { printTable, timeCell } from "../admin/print-table.ts";

export interface CreateOptions extends DatabaseOptions {
  project: string;
  scope: string;
  name?: string;
}

export interface ListOptions extends DatabaseOptions {
  project?: string;
  json?: boolean;
}

const keyView = z.looseObject({
  id: z.string(),
  project: z.string(),
  name: z.string(),
  scope: z.string(),
  hint: z.string(),
  createdAt: z.string(),
  lastUsedAt: z.string().nullable(),
  revokedAt: z.string().nullable(),
});
const keyList = z.object({ keys: z.array(keyView) });

const keysOf = (project: string | undefined) =>
  project === undefined ? "/keys" : `/keys?${new URLSearchParams({ project })}`;

/** The key stands alone on the standard output, for a script to capture. */
export async function createKey({ data, project, scope, name = scope }: CreateOptions) {
  const path = keysOf(project || DEFAULT_PROJECT);
  const created = await asOwner({ data, mayCreate: true }, (api) =>
    api.json("POST", path, keyView.extend({ key: z.string() }), { name, scope }),
  );
  console.error(
    `Created the ${scope} key ${created.id} for the project ${created.project}. It is shown only now.`,
  );
  console.log(created.key);
}

export async function listKeys({ data, project, json }: ListOptions) {
  const { keys } = await asOwner({ data }, (api) => api.json("GET", keysOf(project), keyList));
  if (json) return console.log(JSON.stringify({ keys }, null, 2));
  if (keys.length === 0) return console.error('No keys. Create one with "belay keys create".');
  printTable(
    keys.map((key) => ({
      id: key.id,
      project: key.project,
      scope: key.scope,
      key: key.hint,
      "last used": timeCell(key.lastUsedAt),
      state: key.revokedAt ? "revoked" : "active",
      name: key.name,
    })),
  );
}

export async function revokeKey(id: string, { data }: DatabaseOptions) {
  const { name, project } = await asOwner({ data }, async (api) => {
    const { keys } = await api.json("GET", "/keys", keyList);
    // What was typed is neither sent nor repeated: it may be the key itself.
    const key = keys.find((one) => one.id === id.trim());
    if (!key) throw new Error('No key has that id. "belay keys list" shows the ids.');
    return api.json("DELETE", `/keys/${key.id}`, keyView);
  });
  console.log(`Revoked the key "${name}" of the project ${project}.`);
}
