import { startServer } from "@belay/server";
import {
  type DatabaseLocation,
  DataDirectoryInUseError,
  holdsDatabase,
  openStore,
} from "@belay/store";
import { calmCompiler } from "../serve/calm-compiler.ts";
import { createOwnerToken } from "./owner-file.ts";

/** The API on a loopback port, for this process alone. Undefined if the directory is in use. */
export async function startPrivateServer(location: DatabaseLocation, mayCreate: boolean) {
  const isNew = "dataDir" in location && !holdsDatabase(location.dataDir);
  if (isNew && !mayCreate) {
    throw new Error(
      `There is no Belay database in ${location.dataDir}. Name the server's directory with --data, or set DATABASE_URL.`,
    );
  }
  calmCompiler();
  const store = await openStore(location).catch((error: unknown) => {
    if (!(error instanceof DataDirectoryInUseError)) throw error;
  });
  if (!store) return undefined;
  if (isNew) console.error(`${location.dataDir} held no database, so a new one was created.`);

  try {
    const token = createOwnerToken();
    const server = await startServer({
      store,
      host: "127.0.0.1",
      port: 0,
      login: true,
      ownerToken: token,
    });
    return { url: server.url, token, close: () => server.close().finally(store.close) };
  } catch (error) {
    await store.close();
    throw error;
  }
}
