import type { SpanFact } from "@belay/ingest";
import { outlineOf } from "../traces/outline.ts";
import { SpanTree } from "../traces/span-tree.ts";
import { newIncarnation } from "./incarnation.ts";
import type { TraceKey } from "./parcel.ts";
import type { Draft } from "./trace-rows.ts";

const BLANK: SpanFact = {
  role: "other",
  spanId: "0000000000000000",
  parentSpanId: undefined,
  name: "",
  startUs: 0,
  durationNs: 0,
  isError: false,
  errorMessage: undefined,
  service: "",
  environment: "",
  release: "",
  agent: undefined,
  sessionId: undefined,
  userId: undefined,
};

const tree = new SpanTree();
tree.add([BLANK]);
const after = outlineOf(tree);

/**
 * For claiming a trace only to lock it. If it has no row it gets this one, from 1970, which the
 * transaction must fill or delete.
 */
export function blankDraft({ projectId, traceId }: TraceKey, rebuildId: number): Draft {
  return { projectId, traceId, incarnation: newIncarnation(), rebuildId, after };
}
