import type { PendingCall } from "@belay/store/views";

/** A page's state. A key with no value is left out of the URL. */
export type Search = Record<string, string | undefined>;

export function href(path: string, search: Search): string {
  const params = new URLSearchParams();
  for (const [key, value] of Object.entries(search)) {
    if (value) params.set(key, value);
  }
  const query = params.toString();
  return query ? `${path}?${query}` : path;
}

export const overviewHref = (search: Search) => href("/", search);
export const tracesHref = (search: Search) => href("/traces", search);
export const traceHref = (traceId: string, search: Search) => href(`/traces/${traceId}`, search);

export const sessionHref = (id: string, project: string) => href("/sessions/view", { project, id });

export const traceJsonHref = (project: string, traceId: string) =>
  href(`/api/v1/traces/${traceId}`, { project });

export const handoffsHref = (search: Search) => href("/handoffs", search);
export const retriesHref = (search: Search) => href("/handoffs/retries", search);
export const handoffHref = (id: string, project: string) => href(`/handoffs/${id}`, { project });
export const contractsHref = (search: Search) => href("/contracts", search);

/** Undefined for a call that was made while nothing was tracing. */
export function callTraceHref({ traceId, spanId }: PendingCall, project: string) {
  return traceId ? traceHref(traceId, { project, span: spanId ?? undefined }) : undefined;
}
