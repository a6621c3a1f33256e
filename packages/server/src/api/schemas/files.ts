import type { ImportReport } from "@belay/ingest";
import { z } from "zod";
import { count, instant, textOrNull } from "./common.ts";

export const fileBytes = z.string().meta({ format: "binary" });

export const importReport = z
  .object({
    stored: count,
    duplicates: count,
    refused: count,
    unread: count,
    traces: count,
    traceId: textOrNull,
    from: instant.nullable(),
    to: instant.nullable(),
    problems: z.array(
      z.object({
        reason: z.string(),
        spans: count,
        places: z.array(z.string()),
        morePlaces: count,
      }),
    ),
    warnings: z.array(z.string()),
  })
  .meta({ id: "ImportReport" }) satisfies z.ZodType<ImportReport>;
