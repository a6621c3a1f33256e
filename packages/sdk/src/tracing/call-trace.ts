import type { SpanContext } from "@opentelemetry/api";
import type { Admission } from "../chain/breaker.ts";
import type { Chain } from "../chain/chain.ts";
import type { StartDecision } from "../chain/decisions.ts";
import type { Tier } from "../chain/tier.ts";
import { Attr, Operation, type Outcome, SKIP_EVENT } from "../conventions.ts";
import type { Gathered } from "../gather/gatherer.ts";
import { toJsonText } from "../json.ts";
import { renderForModel } from "../model-output/to-model-output.ts";
import type { CallRequest } from "../tool/call-request.ts";
import { fallbackUse } from "../tool/fallback-use.ts";
import type { AttemptRecord, SkipRecord, ToolResult } from "../tool/result.ts";
import { isTracing, RecordedSpan } from "./recorded-span.ts";

export type CallLog = Pick<ToolResult, "attempts" | "skipped" | "servedBy">;

/** The span of one call, and those of its attempts. */
export class CallTrace {
  readonly traceId: string;
  readonly #span: RecordedSpan;
  readonly #tool: string | undefined;

  static start(chain: Chain, { given, options, run, queued }: CallRequest): CallTrace | undefined {
    if (!isTracing()) return undefined;
    const span = RecordedSpan.start(`${Operation.call} ${chain.name}`, {
      [Attr.operation]: Operation.call,
      [Attr.toolName]: chain.name,
      [Attr.toolCallId]: options.callId,
      [Attr.toolVersion]: chain.version,
      [Attr.effect]: chain.policy.effect,
      [Attr.budgetMs]: chain.policy.budgetMs,
      [Attr.policy]: chain.policyHash,
      [Attr.agentName]: run?.agent ?? queued?.brief?.agent,
      [Attr.sessionId]: options.sessionId ?? run?.sessionId,
      [Attr.userId]: run?.userId ?? queued?.brief?.userId,
    });
    span?.setContent(Attr.toolArguments, () =>
      typeof given === "string" ? given : toJsonText(given),
    );
    return span && new CallTrace(span, chain.name);
  }

  /** For the attempts of a model call. They name no tool, and so count as failover. */
  static ofModel(span: RecordedSpan): CallTrace {
    return new CallTrace(span, undefined);
  }

  private constructor(span: RecordedSpan, tool: string | undefined) {
    this.traceId = span.spanContext().traceId;
    this.#span = span;
    this.#tool = tool;
  }

  startAttempt(
    { policy }: Tier,
    start: StartDecision,
    admission: Admission | undefined,
  ): RecordedSpan {
    return this.#span.child(`attempt ${policy.name}`, {
      [Attr.attemptTool]: this.#tool,
      [Attr.strategy]: policy.name,
      [Attr.tier]: start.tier,
      [Attr.attempt]: start.attempt,
      [Attr.timeoutMs]: Math.round(start.timeoutMs),
      [Attr.backoffMs]: start.attempt > 1 ? start.backoffMs : undefined,
      [Attr.hedge]: start.hedge || undefined,
      [Attr.breaker]: admission === "probe" ? admission : undefined,
    });
  }

  get ids(): SpanContext {
    return this.#span.spanContext();
  }

  startReconcile(): RecordedSpan {
    return this.#span.child(`reconcile ${this.#tool}`, {});
  }

  endAttempt(span: RecordedSpan, { outcome, completeness, failure }: AttemptRecord): void {
    const { attributes } = span;
    attributes[Attr.outcome] = outcome;
    attributes[Attr.completeness] = completeness;
    if (failure) {
      attributes[Attr.failure] = failure.mode;
      attributes[Attr.retryAfterMs] = failure.retryAfterMs;
      if (isFailed(outcome)) span.fail(failure.type, failure.message, failure.cause);
    }
    span.end();
  }

  skip({ strategy, reason }: SkipRecord): void {
    this.#span.addEvent(SKIP_EVENT, { [Attr.strategy]: strategy, [Attr.skipReason]: reason });
  }

  end(result: ToolResult, gathered: Gathered | undefined): void {
    const span = this.#span;
    const { attributes } = span;
    const { status, failure } = result;
    this.#summarise(status, result, gathered);
    attributes[Attr.completeness] = result.completeness;
    attributes[Attr.stale] = result.stale !== undefined;
    attributes[Attr.servedBy] = result.servedBy;
    attributes[Attr.failure] = failure?.mode;
    attributes[Attr.action] = result.action;
    attributes[Attr.handoffId] = result.handoffId;
    attributes[Attr.repeat] = result.repeat && true;
    if (failure && isFailed(status)) span.fail(failure.type, failure.message);

    let dataJson: string | undefined;
    if ("data" in result) {
      span.setContent(Attr.toolResult, () => {
        dataJson = toJsonText(result.data);
        return dataJson;
      });
    }
    span.setContent(Attr.modelOutput, () => renderForModel(result, dataJson));
    span.end();
  }

  interrupt(outcome: Outcome, log: CallLog): void {
    this.#summarise(outcome, log, undefined);
    if (isFailed(outcome)) this.#span.fail("aborted", "Aborted while the write was in flight.");
    this.#span.end();
  }

  #summarise(outcome: Outcome, log: CallLog, gathered: Gathered | undefined): void {
    const { attributes } = this.#span;
    const { activations, served } = fallbackUse(log, gathered);
    attributes[Attr.outcome] = outcome;
    attributes[Attr.fallbackActivated] = activations.size > 0;
    attributes[Attr.fallbackServed] = served;
    if (!served) return;
    attributes[Attr.servingFallbacks] = [...activations.keys()].filter((name) =>
      activations.get(name),
    );
  }
}

function isFailed(outcome: Outcome): boolean {
  return outcome === "failed" || outcome === "unknown";
}
