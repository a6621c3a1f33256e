export { type DrillOptions, type DrillReport, drill } from "./drill.ts";
export type { DrillClass } from "./drill-classes.ts";
export type { DrillVerdict } from "./drill-report.ts";
export type { DrillSubject } from "./drill-run.ts";
export { type Fault, type FaultRule, type FaultTarget, injectFaults } from "./faults.ts";
export { type IsolatedWrites, isolateWrites, type PendingWork } from "./isolate-writes.ts";
export { type EndedSpan, recordSpans } from "./record-spans.ts";
export {
  type ScriptedModel,
  type ScriptedReply,
  type ScriptedTurn,
  scriptedModel,
} from "./scripted-model.ts";
export { seededRandom } from "./seeded-random.ts";
export { useVirtualClock, type VirtualClock, type VirtualClockOptions } from "./virtual-clock.ts";
