import type { Database } from "../database/open-database.ts";
import { guarded } from "../database/unavailable.ts";
import { type Batch, encodeBackup } from "./contents.ts";
import type { Snapshot } from "./snapshot.ts";

/** The snapshot is taken when the first part is asked for, and lasts until the generator ends. */
export async function* writeBackup(database: Database): AsyncGenerator<Uint8Array> {
  const snapshot = await guarded(database.openSnapshot);
  try {
    yield* encodeBackup(snapshot.manifest, batchesOf(snapshot));
  } finally {
    await guarded(snapshot.close);
  }
}

async function* batchesOf(snapshot: Snapshot): AsyncGenerator<Batch> {
  for (const [place, table] of snapshot.manifest.tables.entries()) {
    for await (const rows of snapshot.read(table)) yield { table: place, rows };
  }
}
