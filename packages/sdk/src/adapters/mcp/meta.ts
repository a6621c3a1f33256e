import { context, propagation, trace } from "@opentelemetry/api";

const IDEMPOTENCY_KEY = "belay/idempotencyKey";

type Meta = Record<string, unknown>;

/** A request's `_meta`: the trace context, and a write's key. */
export function metaFor(idempotencyKey: string): Meta {
  const meta: Meta = idempotencyKey ? { [IDEMPOTENCY_KEY]: idempotencyKey } : {};
  propagation.inject(context.active(), meta);
  return meta;
}

export function idempotencyKeyIn(meta: Meta | undefined): string | undefined {
  const key = meta?.[IDEMPOTENCY_KEY];
  return typeof key === "string" ? key : undefined;
}

/** Joins the caller's trace, unless an instrumentation of the server has done so already. */
export function inCallersTrace<Result>(meta: Meta | undefined, work: () => Result): Result {
  if (!meta) return work();
  const active = context.active();
  const callers = propagation.extract(active, meta);
  const isJoined = trace.getSpanContext(active)?.traceId === trace.getSpanContext(callers)?.traceId;
  return isJoined ? work() : context.with(callers, work);
}
