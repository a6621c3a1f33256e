import { z } from "zod";
import { checkVersion } from "../formats/version.ts";

const FORMAT = 1;

export const TRACE_TABLES = ["AgentTrace", "SpanChunk", "ToolCall"] as const;

const bucketKey = z.object({ seriesId: z.coerce.bigint(), tier: z.int(), minute: z.int() });

const place = z.discriminatedUnion("stage", [
  /** In order of time, so that the traces of a step share their buckets. */
  z.object({ stage: z.literal("traces"), startedAt: z.coerce.date(), traceId: z.string() }),
  /** In order of id, for traces that a late span moved back in time, or that have lost rows. */
  z.object({ stage: z.literal("strays"), table: z.enum(TRACE_TABLES), traceId: z.string() }),
  z.object({ stage: z.literal("rollups"), after: bucketKey }),
  z.object({ stage: z.literal("clearing") }),
  z.object({ stage: z.literal("done") }),
]);

/** How far a rebuild has come. */
export type Place = z.infer<typeof place>;
export type PlaceIn<Stage extends Place["stage"]> = Extract<Place, { stage: Stage }>;

export function packPlace(at: Place): string {
  return JSON.stringify({ format: FORMAT, ...at }, (_key, value: unknown) =>
    typeof value === "bigint" ? String(value) : value,
  );
}

export function unpackPlace(text: string): Place {
  const stored = z.looseObject({ format: z.int() }).parse(JSON.parse(text));
  checkVersion("rebuild", stored.format, FORMAT);
  return place.parse(stored);
}
