import { toJsonLine } from "@belay/ingest";
import type { Store } from "@belay/store";
import { z } from "zod";
import { allow } from "../access/allow.ts";
import { traceFilters } from "../list-params.ts";
import { traceIdParam } from "../params.ts";
import { type Api, answers, found } from "./declare.ts";
import { download } from "./download.ts";
import { fileBytes } from "./schemas/files.ts";

const FORMATS = {
  jsonl: { type: "application/jsonl", extension: "jsonl", encode: toJsonLine },
  // Protobuf messages end to end are one message.
  protobuf: {
    type: "application/x-protobuf",
    extension: "pb",
    encode: (bytes: Uint8Array) => bytes,
  },
};

const query = traceFilters.safeExtend({
  traceId: traceIdParam.optional(),
  format: z.enum(["jsonl", "protobuf"], "must be jsonl or protobuf").default("jsonl"),
});

export function exportRoutes(api: Api, store: Store): void {
  const description = "The traces that match, or the one that `traceId` names, as OTLP.";
  const content = Object.fromEntries(
    Object.values(FORMATS).map(({ type }) => [type, { schema: fileBytes }]),
  );
  api.openapi(
    {
      operationId: "exportTraces",
      method: "get",
      path: "/v1/export",
      middleware: allow("read"),
      request: { query },
      responses: { ...answers(description, fileBytes), 200: { description, content } },
    },
    async (c) => {
      const { format, ...selection } = c.req.valid("query");
      const { project, traceId } = selection;
      const { type, extension, encode } = FORMATS[format];
      const parts = (async function* () {
        for await (const request of store.exportSpans(selection)) yield encode(request);
      })();
      const first = await parts.next();
      if (traceId) found(first.done ? null : first, project, `trace ${traceId}`);
      return download(c, { name: `${traceId ?? project}.${extension}`, type, parts, first });
    },
  );
}
