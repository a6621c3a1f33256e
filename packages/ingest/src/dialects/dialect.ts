import type { AttemptFact, CallFact, ModelFact, OtherFact, RunFact, StepFact } from "../facts.ts";
import type { Side } from "../message-text.ts";
import type { Span } from "../protobuf/read-span.ts";

type Own<Fact> = Omit<Fact, Exclude<keyof OtherFact, "role">>;

export type RunReading = Own<RunFact> & { agent: string | undefined };
export type ModelReading = Own<ModelFact>;
export type CallReading = Own<CallFact>;

/** The part of a fact that depends on the span's role. */
export type Reading =
  RunReading | ModelReading | CallReading | Own<StepFact> | Own<AttemptFact> | Own<OtherFact>;

/** One family of instrumentations' way to describe agents. */
export interface Dialect {
  /** Nothing if this dialect gives the span no role. */
  read(span: Span): Reading | undefined;
  /** The values that may hold the span's request or response, the best first. */
  content?(span: Span, side: Side): unknown[];
  agentKeys?: string[];
  sessionKeys?: string[];
  userKeys?: string[];
}
