import { LRUCache } from "lru-cache";
import { lendBytes } from "../database/lent-bytes.ts";
import { unpackSkeleton } from "../formats/skeleton.ts";
import { Prisma } from "../generated/client.ts";
import { selectRows } from "../sql/bulk.ts";
import { int4 } from "../sql/column-types.ts";
import { SpanTree } from "../traces/span-tree.ts";
import { keyOf, type TraceKey } from "./parcel.ts";
import { PREVIEW_COLUMNS, type PreviewRow, previewsIn } from "./stored-previews.ts";
import type { KnownTrace, TraceChange } from "./trace-change.ts";
import { keyColumns } from "./trace-rows.ts";

/** A root ends last, so few spans follow it. Only a large trace is worth keeping in case one does. */
const MIN_SPANS_WITH_ROOT = 100;
const MAX_CACHED_SPANS = 100_000;
/** A tree and an outline take about as much memory as this many spans. */
const SPANS_PER_TRACE = 5;

const wantedColumns = {
  ...keyColumns,
  index: int4,
  incarnation: int4,
  rebuildId: int4,
  size: int4,
};

type News = PreviewRow & {
  index: number;
  incarnation: number;
  rebuildId: number;
  skeletons: Uint8Array | null;
};

/** Keeps the traces that are likely to grow, so that a write reads only what others have added. */
export class KnownTraces {
  readonly #cache = new LRUCache<string, KnownTrace>({
    maxSize: MAX_CACHED_SPANS,
    sizeCalculation: (trace) => SPANS_PER_TRACE + trace.tree.nodes.size,
  });

  has(key: TraceKey): boolean {
    return this.#cache.has(keyOf(key));
  }

  /** The traces must be locked. They leave the cache, since the write may yet fail. */
  async load(tx: Prisma.TransactionClient, keys: TraceKey[]): Promise<KnownTrace[]> {
    if (keys.length === 0) return [];
    const traces = keys.map(({ projectId, traceId }): KnownTrace => {
      const key = keyOf({ projectId, traceId });
      const cached = this.#cache.get(key);
      this.#cache.delete(key);
      return cached ?? { projectId, traceId, incarnation: 0, rebuildId: 0, tree: new SpanTree() };
    });
    for (const news of await readNews(tx, traces)) {
      const trace = traces[news.index];
      if (trace) catchUp(trace, news);
    }
    return traces;
  }

  /** Call once the transaction has committed. */
  remember({ projectId, traceId, incarnation, rebuildId, tree, after }: TraceChange): void {
    if (after.hasRoot && after.spanCount < MIN_SPANS_WITH_ROOT) return;
    const trace = { projectId, traceId, incarnation, rebuildId, tree, outline: after };
    this.#cache.set(keyOf(trace), trace);
  }
}

/** A row for each trace that is not as this process knows it. */
function readNews(tx: Prisma.TransactionClient, traces: KnownTrace[]): Promise<News[]> {
  const wanted = traces.map(({ projectId, traceId, incarnation, rebuildId, tree }, index) => {
    return { projectId, traceId, index, incarnation, rebuildId, size: tree.nodes.size };
  });
  // ORDER BY keeps this a look-up by key, however stale the planner's statistics are. Citus
  // refuses OFFSET 0, and a join here.
  const query = Prisma.sql`
    SELECT w.index, found.* FROM (${selectRows(wantedColumns, wanted)}) AS w
    CROSS JOIN LATERAL (
      SELECT t.incarnation, t."rebuildId", ${PREVIEW_COLUMNS},
        (SELECT string_agg(skeleton, ''::bytea) FROM "SpanChunk" AS c
          WHERE c."projectId" = t."projectId" AND c."traceId" = t."traceId"
            AND c.position >= CASE WHEN t.incarnation = w.incarnation THEN w.size ELSE 0 END
        ) AS skeletons
      FROM "AgentTrace" AS t WHERE t."projectId" = w."projectId" AND t."traceId" = w."traceId"
        AND (t.incarnation, t."rebuildId", t."spanCount") <> (w.incarnation, w."rebuildId", w.size)
      ORDER BY t."traceId") AS found`;
  return lendBytes(query, (sql) => tx.$queryRaw<News[]>(sql));
}

function catchUp(trace: KnownTrace, news: News): void {
  if (trace.incarnation !== news.incarnation) trace.tree = new SpanTree();
  trace.incarnation = news.incarnation;
  trace.rebuildId = news.rebuildId;
  trace.outline = undefined;
  trace.tree.add(news.skeletons ? unpackSkeleton(news.skeletons) : [], previewsIn(news));
}
