import type { TraceSummary } from "@belay/store/views";

/** Its agent where it has one: frameworks name a run's span after an operation or a model. */
export const traceTitle = ({ agent, name, traceId }: TraceSummary) => agent || name || traceId;
