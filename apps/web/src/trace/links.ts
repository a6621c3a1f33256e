import { href } from "../url/href.ts";

/** `spanCount` is in the links to its parts, so that a trace that grows is read again. */
export interface TraceRef {
  project: string;
  traceId: string;
  spanCount: number;
}

const partHref = ({ project, traceId, spanCount }: TraceRef, part: string) =>
  href(`/traces/${traceId}/${part}`, { project, of: String(spanCount) });

export const spanDetailHref = (trace: TraceRef, spanId: string) =>
  partHref(trace, `spans/${spanId}`);
export const waterfallHref = (trace: TraceRef) => partHref(trace, "waterfall");
export const testHref = (trace: TraceRef) => partHref(trace, "test");
