import { setTimeout as sleep } from "node:timers/promises";
import type { DatabaseLocation } from "@belay/store";
import { chooseLocation } from "./choose-location.ts";
import type { DatabaseOptions } from "./data-option.ts";
import { type OwnerApi, ownerApi } from "./owner-api.ts";
import { findOwnedServer, type OwnedServer } from "./owner-file.ts";

/** Long enough for a server to start or to stop, or for another short command to finish. */
const WAIT_MS = 30_000;
const RETRY_MS = 200;

interface OwnerOptions extends DatabaseOptions {
  /** For a command that can prepare a first start: a directory that `--data` names may be new. */
  mayCreate?: boolean;
}

/**
 * Whoever can open the database is an admin. The work goes to the server that is running on the
 * data directory, or else to one that lasts only as long as the work.
 */
export async function asOwner<Result>(
  { data, mayCreate = false }: OwnerOptions,
  work: (api: OwnerApi) => Promise<Result>,
): Promise<Result> {
  const server = await reach(chooseLocation(data), mayCreate && data !== undefined);
  try {
    return await work(ownerApi(server));
  } finally {
    await server.close?.();
  }
}

async function reach(
  location: DatabaseLocation,
  mayCreate: boolean,
): Promise<OwnedServer & { close?(): Promise<void> }> {
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await sleep(RETRY_MS)) {
    const running = "dataDir" in location && (await findOwnedServer(location.dataDir));
    if (running) return running;
    const { startPrivateServer } = await import("./private-server.ts");
    const own = await startPrivateServer(location, mayCreate);
    if (own) return own;
  }
  throw new Error(
    "Another belay command is using the data directory. Try again once it has ended.",
  );
}
