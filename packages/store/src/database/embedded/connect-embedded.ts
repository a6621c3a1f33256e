import { dropSnapshot } from "../../backup/embedded-snapshot.ts";
import { refuseKilledRestore } from "../../backup/restore-folder.ts";
import type { Connection } from "../connection.ts";
import { migrate } from "../migrate.ts";
import { claimDataDirectory } from "./data-directory.ts";
import { type Engine, startEngine } from "./engine.ts";
import { keepUp } from "./upkeep.ts";

export async function connectEmbedded(dataDir: string): Promise<Connection> {
  const directory = await claimDataDirectory(dataDir);
  const closing = new AbortController();
  let engine: Engine | undefined;
  let upkeep: Promise<void> | undefined;

  async function close(): Promise<void> {
    closing.abort();
    await upkeep;
    await engine?.stop();
    directory.release();
  }

  try {
    refuseKilledRestore(directory.clusterDir);
    engine = await startEngine(directory.clusterDir);
    await engine.withoutTimeLimit(dropSnapshot);
    await engine.withoutTimeLimit(migrate);
    upkeep = keepUp(engine, directory.room, closing.signal);
    return { pool: engine.pool, ensureRoomToWrite: () => directory.room.ensure(), close };
  } catch (error) {
    await close();
    throw error;
  }
}
