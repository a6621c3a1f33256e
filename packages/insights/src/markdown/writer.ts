import type { PhrasingContent } from "mdast";
import type { Evidence } from "../review/schema.ts";
import type { Clock } from "../review/wording.ts";

/** What every section needs to write a link or a time. */
export interface Writer {
  cite(text: string, evidence: Evidence): PhrasingContent;
  count(counted: { count: number; evidence: Evidence }): PhrasingContent | string;
  clock: Clock;
}
