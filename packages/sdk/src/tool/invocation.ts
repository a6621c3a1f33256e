import { currentRun, type RunScope } from "../agent/run-scope.ts";
import type { Checked } from "../arguments/check-arguments.ts";
import type { Call } from "../chain/call.ts";
import type { Chain } from "../chain/chain.ts";
import { type ChainListener, ChainRun } from "../chain/chain-run.ts";
import { classify } from "../classify/classify.ts";
import type { Failure } from "../classify/failure.ts";
import type { Gathered } from "../gather/gatherer.ts";
import { type Presentation, setPresentation } from "../model-output/presentation.ts";
import { onAbort } from "../on-abort.ts";
import { runtime } from "../runtime.ts";
import { CallTrace } from "../tracing/call-trace.ts";
import { activeMetrics } from "../tracing/metrics.ts";
import { buildResult, invalidResult, stillbornResult } from "./build-result.ts";
import type { ToolResult } from "./result.ts";
import { warmCaches } from "./warm-caches.ts";

export interface CallOptions<Context = unknown> {
  signal?: AbortSignal;
  /** The run's, by default. */
  sessionId?: string;
  /** The id that the model gave this call. */
  callId?: string;
  /** Handed to each strategy and recorded nowhere: the place for a tenant or credentials. */
  context?: Context;
}

export interface Callee {
  chain: Chain;
  presentation: Presentation | undefined;
}

const SLOW_SCHEMA: Failure = {
  mode: "timeout",
  type: "timeout",
  message: "The input schema did not answer within the budget.",
};

/** One call from its arguments to its result: check, run the chain, record, settle. */
export class Invocation implements ChainListener {
  readonly #callee: Callee;
  readonly #options: CallOptions;
  readonly #resolve: (result: ToolResult) => void;
  readonly #reject: (reason: unknown) => void;
  readonly #clock = runtime.clock;
  readonly #startedAtMs = this.#clock.monotonic();
  readonly #run: RunScope | undefined = currentRun();
  readonly #trace: CallTrace | undefined;

  constructor(
    callee: Callee,
    rawArguments: unknown,
    options: CallOptions,
    resolve: (result: ToolResult) => void,
    reject: (reason: unknown) => void,
  ) {
    this.#callee = callee;
    this.#options = options;
    this.#resolve = resolve;
    this.#reject = reject;
    this.#trace = CallTrace.start(callee.chain, rawArguments, options, this.#run);
  }

  start(rawArguments: unknown, check: (raw: unknown) => Checked | Promise<Checked>): void {
    const { signal } = this.#options;
    if (signal?.aborted) {
      this.interrupted(undefined, signal.reason);
      return;
    }
    let checked: Checked | Promise<Checked>;
    try {
      checked = check(rawArguments);
    } catch (error) {
      this.#fail(classify(error));
      return;
    }
    if (checked instanceof Promise) this.#await(checked);
    else this.#proceed(checked, this.#startedAtMs);
  }

  finished(call: Call): void {
    const gathered = call.gatherer.best();
    const result = buildResult(call, gathered);
    if (call.chain.caches.length > 0) warmCaches(call, result, gathered);
    this.#settle(result, "data" in result ? gathered : undefined);
  }

  interrupted(call: Call | undefined, reason: unknown): void {
    const attempts = call?.attempts ?? [];
    const outcome = attempts.at(-1)?.outcome === "unknown" ? "unknown" : "cancelled";
    const log = { attempts, skipped: call?.skipped ?? [], servedBy: undefined };
    this.#trace?.interrupt(outcome, log);
    activeMetrics()?.record(this.#callee.chain.name, outcome, log, undefined, this.#elapsedMs());
    this.#reject(reason);
  }

  /** An asynchronous schema is held to the budget and the caller's signal too. */
  #await(pending: Promise<Checked>): void {
    const { signal } = this.#options;
    let waiting = true;
    const first = (then: () => void) => {
      if (!waiting) return;
      waiting = false;
      cancelTimer();
      unwatch?.();
      then();
    };
    const cancelTimer = this.#clock.setTimer(
      () => first(() => this.#fail(SLOW_SCHEMA)),
      this.#callee.chain.policy.budgetMs,
    );
    const unwatch =
      signal && onAbort(signal, () => first(() => this.interrupted(undefined, signal.reason)));
    pending.then(
      (checked) => first(() => this.#proceed(checked, this.#clock.monotonic())),
      (error: unknown) => first(() => this.#fail(classify(error))),
    );
  }

  #proceed(checked: Checked, nowMs: number): void {
    const { chain } = this.#callee;
    if (checked.problems) {
      this.#settle(invalidResult(chain.name, this.#trace?.traceId, checked.problems));
      return;
    }
    let call: Call;
    try {
      call = {
        chain,
        input: checked.input,
        context: this.#options.context,
        signal: this.#options.signal,
        trace: this.#trace,
        gatherer: chain.gatherer(checked.input),
        attempts: [],
        skipped: [],
        clock: this.#clock,
        startedAtMs: this.#startedAtMs,
        nowMs,
      };
    } catch (error) {
      this.#fail(classify(error));
      return;
    }
    new ChainRun(call, this).start();
  }

  #fail(failure: Failure): void {
    this.#settle(stillbornResult(this.#callee.chain.name, this.#trace?.traceId, failure));
  }

  #settle(result: ToolResult, gathered?: Gathered): void {
    const { chain, presentation } = this.#callee;
    if (presentation) setPresentation(result, presentation);
    if (isRefusal(result)) result.needsInput = true;
    this.#run?.observe(result);
    this.#trace?.end(result, gathered);
    activeMetrics()?.record(chain.name, result.status, result, gathered, this.#elapsedMs());
    this.#resolve(result);
  }

  #elapsedMs(): number {
    return this.#clock.monotonic() - this.#startedAtMs;
  }
}

function isRefusal({ status, failure }: ToolResult): boolean {
  return status === "failed" && (failure?.status === 401 || failure?.status === 403);
}
