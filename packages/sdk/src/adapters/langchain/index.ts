export type { Declaration } from "../shared/declaration.ts";
export { type BelayOptions, withBelay } from "./with-belay.ts";
