import type { Prisma } from "./generated/client.ts";

/** A table that stays whole on the coordinator, and so may have any unique keys. */
export const COORDINATOR = null;

/**
 * The column by which Citus distributes each table. Tables with the same column are colocated: rows
 * with one value are on one worker, and can be joined on it and committed together.
 */
export const LAYOUT: Record<Prisma.ModelName, "traceId" | "projectId" | typeof COORDINATOR> = {
  AgentTrace: "traceId",
  SpanChunk: "traceId",
  ToolCall: "traceId",
  Feedback: "traceId",

  JournalEntry: "projectId",
  Handoff: "projectId",
  HandoffEvent: "projectId",
  Policy: "projectId",
  Meeting: "projectId",
  ActionItem: "projectId",
  ReviewSnapshot: "projectId",
  Objective: "projectId",
  Alert: "projectId",
  Destination: "projectId",
  Delivery: "projectId",
  OverdueNotice: "projectId",

  // A chart adds rollups to pending deltas while compaction moves figures from one to the other.
  // That needs one snapshot, and Citus has none across nodes. They grow with time, not with traffic.
  Series: COORDINATOR,
  SeriesDay: COORDINATOR,
  Rollup: COORDINATOR,
  RollupDelta: COORDINATOR,
  Recount: COORDINATOR,
  Rebuild: COORDINATOR,

  Project: COORDINATOR,
  ApiKey: COORDINATOR,
  User: COORDINATOR,
  LoginAccount: COORDINATOR,
  LoginSession: COORDINATOR,
  LoginAttempts: COORDINATOR,
  SetupToken: COORDINATOR,
  Secret: COORDINATOR,
};
