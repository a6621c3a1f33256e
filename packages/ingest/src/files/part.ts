import { INPUT_LIMITS } from "../limits.ts";

export const MAX_PART_BYTES = INPUT_LIMITS.partBytes;

export const TOO_LARGE =
  `one resource's spans take more than ${MAX_PART_BYTES / 2 ** 20} MiB; ` +
  "split them among several requests";

/** A stretch of a file that cannot be read. `place` is such as "line 3" or "message 12". */
export interface Fault {
  place?: string;
  fault: string;
}

/** A stretch of a file that can be decoded alone. */
export type Part =
  | { place: string; protobuf: Buffer; warning?: string | undefined }
  | { place: string; json: Buffer; firstLine?: number };
