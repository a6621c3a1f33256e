import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { holdFile, readHeldFile } from "@belay/store/held-file";
import { z } from "zod";

const FORMAT = 1;
const ownerFile = z.object({ format: z.literal(FORMAT), url: z.string(), token: z.string() });

/** A server, and the token that makes its bearer an admin there. */
export interface OwnedServer {
  url: string;
  token: string;
}

export const createOwnerToken = () => randomBytes(32).toString("base64url");

const pathIn = (dataDir: string) => join(dataDir, "owner.json");

/** Tells the admin commands how to reach this server. Withdraw it before giving up the port. */
export function announceOwner(dataDir: string, { url, token }: OwnedServer): Promise<() => void> {
  return holdFile(pathIn(dataDir), JSON.stringify({ format: FORMAT, url, token }));
}

/** The server that is running on the directory. One that was killed does not count. */
export async function findOwnedServer(dataDir: string): Promise<OwnedServer | undefined> {
  const text = await readHeldFile(pathIn(dataDir));
  if (text === undefined) return undefined;
  const server = ownerFile.safeParse(JSON.parse(text)).data;
  if (server) return server;
  throw new Error(`A newer Belay is running on ${dataDir}. Use its own belay command.`);
}
