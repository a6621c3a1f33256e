export type { Declaration } from "../shared/declaration.ts";
export { tool } from "./tool.ts";
export { type BelayOptions, withBelay } from "./with-belay.ts";
