import type { AsyncLocalStorage } from "node:async_hooks";
import type { TracerProvider } from "@opentelemetry/api";
import type { RunScope } from "./agent/run-scope.ts";
import type { Breaker } from "./chain/breaker.ts";
import type { Call } from "./chain/call.ts";
import { type Clock, systemClock } from "./clock.ts";
import { node } from "./node-builtins.ts";
import type { Endpoint } from "./server/endpoint.ts";
import { shared } from "./shared.ts";
import type { AttemptContext } from "./tool/definition.ts";
import type { SpanSink } from "./tracing/span-sink.ts";

/** Stands between the chain and each strategy, to inject faults. */
export type Interceptor = (
  target: { tool: string; strategy: string; call: Call; attempt: AttemptContext<unknown> },
  run: () => unknown,
) => unknown;

interface Runtime {
  clock: Clock;
  /** By `dependsOn`. */
  breakers: Map<string, Breaker>;
  sink: SpanSink | undefined;
  /** The global provider, when `startTracing` registered it and so it is not the app's. */
  ownProvider: TracerProvider | undefined;
  runs: AsyncLocalStorage<RunScope> | undefined;
  intercept: Interceptor | undefined;
  /** Set by a drill, to spend the budget of a run whose options it cannot reach. */
  stepLimit: number | undefined;
  /** Work that outlives its call and that `flush` waits for. */
  background: Set<Promise<void>>;
  /** The SDK's own disk and network work, for which a virtual clock stands still. */
  realWork: Set<Promise<void>>;
  server: Endpoint | undefined;
}

export const runtime = shared<Runtime>("runtime", () => ({
  clock: systemClock,
  breakers: new Map(),
  sink: undefined,
  ownProvider: undefined,
  runs: node && new node.asyncHooks.AsyncLocalStorage(),
  intercept: undefined,
  stepLimit: undefined,
  server: undefined,
  background: new Set(),
  realWork: new Set(),
}));

/**
 * Runs every later call on this clock, and returns a function that puts the old one back.
 * Breakers and retry caps start afresh, since what they remember is dated by the old clock.
 */
export function setClock(clock: Clock): () => void {
  const previous = { clock: runtime.clock, breakers: runtime.breakers };
  runtime.clock = clock;
  runtime.breakers = new Map();
  return () => void Object.assign(runtime, previous);
}

/** Lets best-effort work finish after its call has returned. Its failure changes nothing. */
export function inBackground(work: Promise<unknown>): void {
  track(runtime.background, work);
}

export function holdingTime<Result>(work: Promise<Result>): Promise<Result> {
  track(runtime.realWork, work);
  return work;
}

function track(pending: Set<Promise<void>>, work: Promise<unknown>): void {
  const forget = () => void pending.delete(tracked);
  const tracked: Promise<void> = work.then(forget, forget);
  pending.add(tracked);
}
