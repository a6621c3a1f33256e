export { type Fault, type FaultRule, type FaultTarget, injectFaults } from "./faults.ts";
export { type IsolatedWrites, isolateWrites, type PendingWork } from "./isolate-writes.ts";
export { type EndedSpan, recordSpans } from "./record-spans.ts";
export { seededRandom } from "./seeded-random.ts";
export { useVirtualClock, type VirtualClock, type VirtualClockOptions } from "./virtual-clock.ts";
