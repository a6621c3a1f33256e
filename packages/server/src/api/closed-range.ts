import type { Store } from "@belay/store";
import type { RangeQuery } from "@belay/store/views";

/** Buckets need both ends, so an open range reaches from the project's first trace to now. */
export async function withClosedRange<Query extends RangeQuery>(store: Store, query: Query) {
  const { project, from, to } = query;
  if (from && to) return { ...query, from, to };
  const extent = (await store.listProjects()).find(({ name }) => name === project);
  const now = Date.now();
  const first = extent?.firstTraceAt ? Date.parse(extent.firstTraceAt) : now;
  const last = extent?.lastTraceAt ? Date.parse(extent.lastTraceAt) : now;
  const end = to ?? new Date(Math.max(now, last, from?.getTime() ?? now) + 1);
  return { ...query, from: from ?? new Date(Math.min(first, end.getTime())), to: end };
}
