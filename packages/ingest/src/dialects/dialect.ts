import type { AttemptFact, CallFact, ModelFact, OtherFact, RunFact, StepFact } from "../facts.ts";
import type { Side } from "../message-text.ts";
import type { AttributeMap } from "../protobuf/attribute-map.ts";
import type { Span } from "../protobuf/read-span.ts";

type Own<Fact> = Omit<Fact, Exclude<keyof OtherFact, "role">>;

export type RunReading = Own<RunFact> & { agent: string | undefined };
export type ModelReading = Own<ModelFact>;
export type CallReading = Own<CallFact> & { errorMessage?: string };

/** The part of a fact that depends on the span's role. */
export type Reading =
  RunReading | ModelReading | CallReading | Own<StepFact> | Own<AttemptFact> | Own<OtherFact>;

/** A kind of content. `toolCalls` are those of a response that does not hold them itself. */
export type Slot = Side | "system" | "toolCalls" | "arguments" | "result";

type Readable = Pick<AttributeMap, "get" | "has" | "keys">;

/** A span on its way in, or one from the store. */
export interface ContentSource {
  attributes: Readable;
  events: { name: string; attributes: Readable }[];
}

/** One family of instrumentations' way to describe agents. */
export interface Dialect {
  /** Nothing if this dialect gives the span no role. */
  read(span: Span): Reading | undefined;
  /** The attributes that may hold content, the best first. One that ends in a dot is a prefix. */
  contentKeys?: Partial<Record<Slot, string[]>>;
  eventContent?(span: ContentSource, slot: Slot): unknown[];
  agentKeys?: string[];
  sessionKeys?: string[];
  userKeys?: string[];
}
