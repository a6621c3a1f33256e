import { LRUCache } from "lru-cache";
import { unpackSkeleton } from "../formats/skeleton.ts";
import type { Prisma } from "../generated/client.ts";
import { selectRows } from "../sql/bulk.ts";
import { int4 } from "../sql/column-types.ts";
import { SpanTree } from "../traces/span-tree.ts";
import { keyOf, type TraceKey } from "./parcel.ts";
import type { KnownTrace } from "./trace-change.ts";
import { keyColumns } from "./trace-rows.ts";

/** A smaller trace is as cheap to read again as to keep. */
const MIN_SPANS_TO_CACHE = 100;
const MAX_CACHED_SPANS = 200_000;

const wantedColumns = { ...keyColumns, index: int4, incarnation: int4, size: int4 };

/** Keeps the trees of large traces between writes, so that each chunk is read at most once. */
export class KnownTraces {
  readonly #cache = new LRUCache<string, KnownTrace>({
    maxSize: MAX_CACHED_SPANS,
    sizeCalculation: (trace) => trace.tree.nodes.size,
  });

  /** The traces must be locked. Their trees leave the cache, since the write may yet fail. */
  async load(tx: Prisma.TransactionClient, keys: TraceKey[]): Promise<KnownTrace[]> {
    if (keys.length === 0) return [];
    const traces = keys.map(({ projectId, traceId }): KnownTrace => {
      const key = keyOf({ projectId, traceId });
      const cached = this.#cache.get(key);
      this.#cache.delete(key);
      return cached ?? { projectId, traceId, incarnation: 0, rebuildId: 0, tree: new SpanTree() };
    });
    const wanted = traces.map((trace, index) => ({ ...trace, index, size: trace.tree.nodes.size }));

    // ORDER BY keeps this a look-up by key, however stale the planner's statistics are. Citus
    // refuses OFFSET 0, and a join here.
    const rows = await tx.$queryRaw<
      { index: number; incarnation: number; rebuildId: number; skeletons: Uint8Array[] }[]
    >`
      SELECT w.index, found.* FROM (${selectRows(wantedColumns, wanted)}) AS w
      CROSS JOIN LATERAL (
        SELECT t.incarnation, t."rebuildId", ARRAY(
          SELECT skeleton FROM "SpanChunk" AS c
          WHERE c."projectId" = t."projectId" AND c."traceId" = t."traceId"
            AND c.position >= CASE WHEN t.incarnation = w.incarnation THEN w.size ELSE 0 END
        ) AS skeletons
        FROM "AgentTrace" AS t WHERE t."projectId" = w."projectId" AND t."traceId" = w."traceId"
        ORDER BY t."traceId") AS found`;

    for (const { index, incarnation, rebuildId, skeletons } of rows) {
      const trace = traces[index];
      if (!trace) continue;
      trace.rebuildId = rebuildId;
      if (trace.incarnation !== incarnation) {
        trace.incarnation = incarnation;
        trace.tree = new SpanTree();
      }
      trace.tree.add(skeletons.map(unpackSkeleton));
    }
    return traces;
  }

  /** Call once the transaction has committed. */
  remember({ projectId, traceId, incarnation, rebuildId, tree }: KnownTrace): void {
    if (tree.nodes.size < MIN_SPANS_TO_CACHE) return;
    const trace = { projectId, traceId, incarnation, rebuildId, tree };
    this.#cache.set(keyOf(trace), trace);
  }
}
