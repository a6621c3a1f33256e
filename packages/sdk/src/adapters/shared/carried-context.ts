import type { AttemptContext, CacheStrategy, Strategy } from "../../tool/definition.ts";
import type { Declaration, Fallback } from "./declaration.ts";

/** A wrapped tool's `context` inside the chain: the app's own, and how to run this very call. */
export interface Carrier {
  context: unknown;
  run(signal: AbortSignal): unknown;
}

/** The declaration, with each of its functions given the app's context in place of the carrier. */
export function seeingContext({
  fallbacks,
  identity,
  reconcile,
  ...rest
}: Declaration = {}): Declaration<unknown, unknown, Carrier> {
  const declaration: Declaration<unknown, unknown, Carrier> = rest;
  if (fallbacks) declaration.fallbacks = fallbacks.map(unpackFallback);
  if (identity) declaration.identity = (input, call) => identity(input, call.context);
  if (reconcile) {
    declaration.reconcile = (input, write) =>
      reconcile(input, { ...write, signal: write.signal, context: write.context.context });
  }
  return declaration;
}

function unpackFallback(
  fallback: Fallback<unknown, unknown, unknown>,
): Fallback<unknown, unknown, Carrier> {
  if (typeof fallback !== "function") return { ...fallback, ...unpackCode(fallback) };
  const open = (...tool: Parameters<CacheStrategy<unknown>>) => {
    const cache = fallback(...tool);
    const warm: typeof cache.warm = (input, carrier, answer) =>
      cache.warm(input, contextIn(carrier), answer);
    return { ...cache, ...unpackCode(cache), warm };
  };
  // This copies a cache's mark, so that a bare function is still refused.
  return Object.assign(open, { ...fallback });
}

function unpackCode({ run, when }: Pick<Strategy<unknown, unknown, unknown>, "run" | "when">) {
  return {
    run: (input: unknown, attempt: AttemptContext<unknown>) =>
      run(input, { ...attempt, signal: attempt.signal, context: contextIn(attempt.context) }),
    when:
      when &&
      ((input: unknown, call: { context: unknown }) =>
        when(input, { context: contextIn(call.context) })),
  };
}

function contextIn(carrier: unknown): unknown {
  return Reflect.get(Object(carrier), "context");
}
