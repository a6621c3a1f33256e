import type { Prisma } from "../generated/client.ts";
import { type Columns, insertRows } from "../sql/bulk.ts";
import { bytea, int4, int8 } from "../sql/column-types.ts";
import type { Admitted } from "./admission.ts";
import type { Ledger } from "./ledger.ts";

export interface Delta {
  seriesId: bigint;
  projectId: number;
  minute: number;
  tally: Uint8Array;
}

export const deltaColumns: Columns<Delta> = {
  seriesId: int8,
  projectId: int4,
  minute: int4,
  tally: bytea,
};

/** Only inserts, so that writers to one series never wait for each other. */
export async function appendDeltas(
  tx: Prisma.TransactionClient,
  ledger: Ledger,
  admitted: Admitted,
): Promise<void> {
  const deltas: Delta[] = [];
  for (const account of ledger.accounts()) {
    const { projectId } = account.series;
    for (const [minute, tally] of account.minutes) {
      if (tally.isEmpty) continue;
      const seriesId = admitted.seriesIdAt(account, minute);
      deltas.push({ seriesId, projectId, minute, tally: tally.toBytes() });
    }
  }
  if (deltas.length > 0) await tx.$executeRaw(insertRows("RollupDelta", deltaColumns, deltas));
}
