import { SpanKind } from "@opentelemetry/api";
import { inSpan } from "../agent/in-span.ts";
import type { Call } from "../chain/call.ts";
import { Chain } from "../chain/chain.ts";
import { ChainRun } from "../chain/chain-run.ts";
import type { ChainPolicy } from "../chain/policy.ts";
import type { SettingsCheck } from "../chain/settings-check.ts";
import { classify } from "../classify/classify.ts";
import type { Classifier, Failure } from "../classify/failure.ts";
import { Attr, MODEL_CHAIN, Operation } from "../conventions.ts";
import { runtime } from "../runtime.ts";
import { endingOf } from "../tool/build-result.ts";
import type { Strategy, StrategySettings } from "../tool/definition.ts";
import { CallTrace } from "../tracing/call-trace.ts";
import { RecordedSpan } from "../tracing/recorded-span.ts";
import type { Model, ModelReply } from "./model.ts";
import { Turn } from "./turn.ts";

const DEFAULT_IDLE_MS = 60_000;

/** A model with settings for its place in the chain. */
export interface ModelStrategy
  extends Pick<StrategySettings, "timeoutMs" | "retry" | "breaker" | "dependsOn"> {
  model: Model;
  /** The model's, by default. */
  name?: string;
  /** How long a stream may be silent, before its first chunk too. 60 s by default. */
  idleMs?: number;
  /** How much of a turn's time earlier models must leave for this one. */
  reserveMs?: number;
}

export type Asked =
  | { model: Model; reply: ModelReply; failure?: undefined }
  | { reply?: undefined; failure: Failure };

interface Settings {
  models: readonly (Model | ModelStrategy)[];
  turnMs: number;
  classifier: Classifier | undefined;
}

/** An agent's models, as the strategies of a read. Its breakers outlive each run. */
export class ModelChain {
  readonly #chain: Chain;
  readonly #primary: Model | undefined;

  constructor({ models, turnMs, classifier }: Settings, check: SettingsCheck) {
    check.that(Array.isArray(models) && models.length > 0, "models must list at least one model");
    const given = models.map((model) => ("generate" in model ? { model } : model));
    const strategies = given.map((strategy) => toStrategy(strategy, check));
    check.that(
      new Set(strategies.map(({ name }) => name)).size === strategies.length,
      "two models have the same name, so give one as { name, model }",
    );
    this.#primary = given[0]?.model;
    this.#chain = new Chain(
      { name: MODEL_CHAIN, effect: "read", budgetMs: turnMs, classify: classifier, strategies },
      { declared: true },
    );
  }

  /** Rejects only when the signal aborts, or a framework's control-flow error comes through. */
  ask(turn: Turn, budgetMs: number, signal: AbortSignal): Promise<Asked> {
    const span = RecordedSpan.start(
      `${Operation.model} ${this.#primary?.name}`,
      {
        [Attr.operation]: Operation.model,
        [Attr.provider]: this.#primary?.provider,
        [Attr.requestModel]: this.#primary?.name,
      },
      SpanKind.CLIENT,
    );
    return inSpan(span, async () => {
      const route = {
        policy: scaledTo(this.#chain.policy, budgetMs),
        isCommitted: () => turn.hasEmitted,
      };
      const call = await new Promise<Call>((finished, reject) => {
        const listener = { finished, interrupted: (_: Call, reason: unknown) => reject(reason) };
        new ChainRun(this.#callFor(turn, signal, span), listener, route).start();
      });
      const { result } = endingOf(call);
      if (!("data" in result) || !turn.answer) {
        const failure = result.failure ?? classify(new Error("No model gave a reply."));
        span?.fail(failure.type, failure.message);
        return { failure };
      }
      const { model, reply } = turn.answer;
      span?.setAttributes({
        [Attr.provider]: model.provider,
        [Attr.responseModel]: reply.model ?? model.name,
        [Attr.servedBy]: result.servedBy,
        [Attr.finishReasons]: [reply.finishReason],
        [Attr.inputTokens]: reply.usage?.inputTokens,
        [Attr.outputTokens]: reply.usage?.outputTokens,
      });
      return turn.answer;
    });
  }

  #callFor(turn: Turn, signal: AbortSignal, span: RecordedSpan | undefined): Call {
    const { clock } = runtime;
    const nowMs = clock.monotonic();
    return {
      chain: this.#chain,
      input: turn,
      context: undefined,
      signal,
      trace: span && CallTrace.ofModel(span),
      gatherer: this.#chain.gatherer(turn),
      attempts: [],
      skipped: [],
      clock,
      startedAtMs: nowMs,
      nowMs,
      idempotencyKey: "",
      mayHaveHappened: false,
      emptyAsOfMs: undefined,
    };
  }
}

function toStrategy(
  given: ModelStrategy,
  check: SettingsCheck,
): Strategy<unknown, unknown, unknown> {
  const { model, name = model?.name, idleMs = DEFAULT_IDLE_MS, ...settings } = given;
  check.that(
    typeof model?.generate === "function" && model.provider && model.name,
    "each model needs a provider, a name and a `generate` function",
  );
  check.knownKeys(settings, ["timeoutMs", "retry", "breaker", "dependsOn", "reserveMs", "idleMs"]);
  check.delay("idleMs", idleMs, 1);
  return {
    ...settings,
    name,
    run: (turn, { signal }) => turn instanceof Turn && turn.attempt(model, idleMs, signal),
  };
}

/** With less time than usual, each later model still gets its share of it. */
function scaledTo(policy: ChainPolicy, budgetMs: number): ChainPolicy {
  const scale = Math.min(1, budgetMs / policy.budgetMs);
  const strategies = policy.strategies.map((strategy) => ({
    ...strategy,
    reserveMs: strategy.reserveMs * scale,
  }));
  return { ...policy, budgetMs, strategies };
}
