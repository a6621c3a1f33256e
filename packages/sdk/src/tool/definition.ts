import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { JsonSchema } from "../arguments/json-schema.ts";
import type { BreakerPolicy, RetryCapPolicy, RetryPolicy } from "../chain/policy.ts";
import type { Classifier } from "../classify/failure.ts";
import type { QueueRetryPolicy, Situation } from "../contract/contract.ts";
import type { Action, Effect } from "../conventions.ts";
import type { Messages } from "../model-output/messages.ts";
import type { Answer } from "./answer.ts";

export type ItemKey = string | number;

/** What a strategy is given beside its input. */
export interface AttemptContext<Context = undefined> {
  /** Aborts when this attempt's time is up, it loses a hedge, or the caller aborts. */
  readonly signal: AbortSignal;
  /** What the caller passed as `context`. No span records it. */
  readonly context: Context;
  /** From 1, within the strategy. */
  readonly attempt: number;
  readonly timeoutMs: number;
  /** For a write: pass it on to the other system. It is the same on every retry. */
  readonly idempotencyKey: string;
  /** The token from this strategy's previous page. */
  readonly continuation: string | undefined;
}

export type Run<Input, Output, Context> = (
  input: Input,
  attempt: AttemptContext<Context>,
) => Output | Answer<Output> | PromiseLike<Output | Answer<Output>>;

export interface StrategySettings {
  /** For one attempt. By default, whatever the budget allows. */
  timeoutMs?: number;
  retry?: Partial<RetryPolicy>;
  /** An answer below this is kept, but the chain goes on. 0.5 by default. */
  minCompleteness?: number;
  /** Stale data older than this is not used. */
  maxAgeMs?: number;
  /** How many pages to read by following continuation tokens. 1 by default. */
  maxPages?: number;
  /** With `"empty"`, a 404 is the answer that there is nothing. */
  onNotFound?: "fail" | "empty";
  /** With `"next"`, `empty()` from this strategy does not end the chain. */
  onEmpty?: "answer" | "next";
  /** Names the system behind it. Strategies that name the same one share a circuit breaker. */
  dependsOn?: string;
  breaker?: Partial<BreakerPolicy> | false;
  /** What one attempt costs, in any currency. */
  costPerCall?: number;
}

export interface Strategy<Input, Output, Context = undefined> extends StrategySettings {
  name: string;
  run: Run<Input, Output, Context>;
  /** How much of the budget earlier strategies must leave for this one. */
  reserveMs?: number;
  /** Runs whenever items are missing, and is asked only for those. */
  supplement?: boolean;
  /** Starts beside the strategy before it, if that has not answered after this long. */
  hedgeAfterMs?: number;
  /** The strategy is skipped when this returns false. */
  when?: (input: Input, call: { context: Context }) => boolean;
}

/**
 * Makes a strategy that learns from the others, as `lastGood` does. It is a function because only
 * then does TypeScript infer the types of a nested call from the tool around it.
 */
export interface CacheStrategy<Input, Context = undefined> {
  (tool: CachedTool): Omit<Strategy<Input, never, Context>, "run"> & CacheTier;
  readonly isCache: true;
}

export interface CachedTool {
  name: string;
  version: string;
  items: Items<unknown, unknown> | undefined;
}

export interface CacheTier {
  run: Run<unknown, unknown, unknown>;
  warm(input: unknown, context: unknown, answer: Answer<unknown>): Promise<unknown>;
}

/** For a tool that returns an array with an item for each key in its input. */
export interface Items<Input, Item, Key extends ItemKey = ItemKey> {
  wanted(input: Input): Iterable<Key>;
  keyOf(item: Item): ItemKey;
  /** The input that asks for these keys only. A supplement and a cache need it. */
  narrow?(input: Input, keys: Key[]): Input;
}

/** What `reconcile` found out. `undefined` leaves the outcome unknown. */
export type Finding<Output> = { happened: true; data?: Output } | { happened: false } | undefined;

export interface ContractSettings<Input, Output, Context> {
  /** What is done once the chain is spent. A read has `timeout` and `error`; a write `error` and `unknown`. */
  onFailure?: Partial<Record<Situation, Action>>;
  /** Who gets its handoffs. */
  handoffQueue?: string;
  queueRetry?: Partial<QueueRetryPolicy>;
  /** The other system acts once for each idempotency key, so an unknown write may be sent again. */
  idempotent?: boolean;
  /** Names what the write acts on, such as an invoice. Writes with one identity are the same in any session. */
  identity?: (input: Input, call: { context: Context }) => string | number;
  /** Asks the other system whether a write with an unknown outcome happened. */
  reconcile?: (
    input: Input,
    write: Pick<AttemptContext<Context>, "signal" | "context" | "idempotencyKey">,
  ) => Finding<NoInfer<Output>> | PromiseLike<Finding<NoInfer<Output>>>;
}

export interface ToolSettings<Input, Output, RawInput, Item, Key extends ItemKey> {
  name: string;
  description?: string;
  /** "1" by default. */
  version?: string | number;
  effect: Effect;
  input?: StandardSchemaV1<RawInput, Input>;
  /** The JSON Schema of the input, where the schema library cannot give it. */
  parameters?: JsonSchema;
  /** For the whole call: attempts, waits and hedges. 10 s by default. */
  budgetMs?: number;
  /** The default `reserveMs` of each strategy after the first. */
  reserveMs?: number;
  /** The default `maxAgeMs` of each strategy. */
  maxAgeMs?: number;
  retryCap?: Partial<RetryCapPolicy> | false;
  items?: Items<Input, Item, Key>;
  /**
   * Without `items`, joins an incomplete answer and a later one. The result is as complete as the
   * more complete of the two, unless it is wrapped in `partial`.
   */
  merge?: (earlier: Output, later: Output) => NoInfer<Output | Answer<Output>>;
  classify?: Classifier;
  /** The model reads at most this many characters of data at once. 20,000 by default. */
  maxOutputChars?: number;
  messages?: Partial<Messages>;
}

export type ToolDefinition<
  Input = unknown,
  Output = unknown,
  Context = unknown,
  RawInput = Input,
  Item = unknown,
  Key extends ItemKey = ItemKey,
> = ToolSettings<Input, Output, RawInput, Item, Key> &
  ContractSettings<Input, Output, Context> &
  (
    | {
        strategies: readonly (Strategy<Input, Output, Context> | CacheStrategy<Input, Context>)[];
        run?: never;
      }
    | (StrategySettings & { run: Run<Input, Output, Context>; strategies?: never })
  );
