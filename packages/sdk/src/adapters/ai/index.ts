export type { Declaration } from "../shared/declaration.ts";
export { repairToolCall } from "./repair-tool-call.ts";
export { type BelayOptions, type BelayToolSet, withBelay } from "./with-belay.ts";
