export type { Declaration } from "../shared/declaration.ts";
export { type McpStrategySettings, mcpStrategy, mcpTools } from "./remote-tools.ts";
export { type BelayOptions, withBelay } from "./with-belay.ts";
