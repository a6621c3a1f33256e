import type { Checked } from "../arguments/check-arguments.ts";
import type { Call } from "../chain/call.ts";
import type { Chain } from "../chain/chain.ts";
import { type ChainListener, ChainRun } from "../chain/chain-run.ts";
import { classify } from "../classify/classify.ts";
import type { Failure } from "../classify/failure.ts";
import { applyContract, callUnderContract } from "../contract/call-under-contract.ts";
import { setPresentation } from "../model-output/presentation.ts";
import { runtime } from "../runtime.ts";
import { announce } from "../server/announce.ts";
import { CallTrace } from "../tracing/call-trace.ts";
import { activeMetrics } from "../tracing/metrics.ts";
import { TIMED_OUT, within } from "../within.ts";
import { type Ending, endingOf, invalidResult, stillbornResult } from "./build-result.ts";
import type { CallRequest } from "./call-request.ts";
import type { ToolResult } from "./result.ts";

export type Check = (given: unknown) => Checked | Promise<Checked>;

const SLOW_SCHEMA: Failure = {
  mode: "timeout",
  type: "timeout",
  message: "The input schema did not answer within the budget.",
};

/** Checks the arguments, runs the chain and records the call. Rejects as `call` does. */
export function invoke(chain: Chain, request: CallRequest, check: Check): Promise<ToolResult> {
  return new Promise((resolve, reject) =>
    new Invocation(chain, request, resolve, reject).start(check),
  );
}

/** It is written with callbacks, because promises would double the cost of a plain read. */
class Invocation implements ChainListener {
  readonly #chain: Chain;
  readonly #request: CallRequest;
  readonly #resolve: (result: ToolResult) => void;
  readonly #reject: (reason: unknown) => void;
  readonly #clock = runtime.clock;
  readonly #startedAtMs = this.#clock.monotonic();
  readonly #trace: CallTrace | undefined;
  #checkedGiven: unknown;

  constructor(
    chain: Chain,
    request: CallRequest,
    resolve: (result: ToolResult) => void,
    reject: (reason: unknown) => void,
  ) {
    this.#chain = chain;
    this.#request = request;
    this.#resolve = resolve;
    this.#reject = reject;
    this.#trace = CallTrace.start(chain, request);
    announce(chain);
  }

  start(check: Check): void {
    const { signal } = this.#request.options;
    let checked: Checked | Promise<Checked>;
    try {
      signal?.throwIfAborted();
      checked = check(this.#request.given);
    } catch (error) {
      this.#threw(error);
      return;
    }
    if (!(checked instanceof Promise)) {
      this.#proceed(checked, this.#startedAtMs);
      return;
    }
    within(checked, this.#clock, this.#chain.policy.budgetMs, signal).then(
      (late) =>
        late === TIMED_OUT ? this.#fail(SLOW_SCHEMA) : this.#proceed(late, this.#clock.monotonic()),
      (error: unknown) => this.#threw(error),
    );
  }

  finished(call: Call): void {
    const ending = endingOf(call);
    if (this.#chain.onlyReports || ending.result.status !== "failed") this.#settle(ending);
    else this.#follow(call, applyContract(call, this.#checkedRequest, ending));
  }

  interrupted(call: Call | undefined, reason: unknown): void {
    const outcome = call?.mayHaveHappened ? "unknown" : "cancelled";
    const log = {
      attempts: call?.attempts ?? [],
      skipped: call?.skipped ?? [],
      servedBy: undefined,
    };
    this.#trace?.interrupt(outcome, log);
    activeMetrics()?.record(this.#chain.name, outcome, log, undefined, this.#elapsedMs());
    this.#reject(reason);
  }

  #proceed(checked: Checked, nowMs: number): void {
    const chain = this.#chain;
    if (checked.problems) {
      this.#settle({ result: invalidResult(chain.name, this.#trace?.traceId, checked.problems) });
      return;
    }
    let call: Call;
    try {
      call = {
        chain,
        input: checked.input,
        context: this.#request.options.context,
        signal: this.#request.options.signal,
        trace: this.#trace,
        gatherer: chain.gatherer(checked.input),
        attempts: [],
        skipped: [],
        clock: this.#clock,
        startedAtMs: this.#startedAtMs,
        nowMs,
        idempotencyKey: "",
        mayHaveHappened: false,
        emptyAsOfMs: undefined,
      };
    } catch (error) {
      this.#threw(error);
      return;
    }
    this.#checkedGiven = checked.given;
    // A read's contract has nothing to say unless its chain fails.
    if (chain.policy.effect === "read" && !this.#request.queued)
      new ChainRun(call, this, chain.route).start();
    else this.#follow(call, callUnderContract(call, this.#checkedRequest));
  }

  get #checkedRequest(): CallRequest {
    return { ...this.#request, given: this.#checkedGiven };
  }

  #follow(call: Call, ending: Promise<Ending>): void {
    ending.then(
      (ended) => this.#settle(ended),
      (reason: unknown) => this.interrupted(call, reason),
    );
  }

  /** Something threw before the chain could start: the caller's signal, or the tool's own code. */
  #threw(error: unknown): void {
    const { signal } = this.#request.options;
    if (signal?.aborted) this.interrupted(undefined, signal.reason);
    else this.#fail(classify(error));
  }

  #fail(failure: Failure): void {
    this.#settle({ result: stillbornResult(this.#chain.name, this.#trace?.traceId, failure) });
  }

  #settle({ result, gathered }: Ending): void {
    const { name, presentation } = this.#chain;
    if (presentation) setPresentation(result, presentation);
    if (result.status === "failed") {
      result.action ??= "report_gap";
      if (result.failure.status === 401 || result.failure.status === 403) result.needsInput = true;
    }
    this.#request.run?.observe(this.#request.given, result);
    this.#trace?.end(result, gathered);
    activeMetrics()?.record(name, result.status, result, gathered, this.#elapsedMs());
    this.#resolve(result);
  }

  #elapsedMs(): number {
    return this.#clock.monotonic() - this.#startedAtMs;
  }
}
