import { toJsonLine } from "@belay/ingest";
import type { Store } from "@belay/store";
import { z } from "zod";
import { seriesParams, traceIdParam, tracesParams } from "../params.ts";
import { type Api, answers, found } from "./declare.ts";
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

const { limit, cursor, ...filters } = tracesParams.shape;
const query = seriesParams.safeExtend({
  ...filters,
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
      request: { query },
      responses: { ...answers(description, fileBytes), 200: { description, content } },
    },
    async (c) => {
      const { format, ...selection } = c.req.valid("query");
      const { project, traceId } = selection;
      const { type, extension, encode } = FORMATS[format];
      const requests = store.exportSpans(selection);
      // Only a failure before the first byte can still have a status.
      let next = await requests.next();
      if (traceId) found(next.done ? null : next, project, `trace ${traceId}`);

      const body = new ReadableStream({
        async pull(controller) {
          if (next.done) return controller.close();
          controller.enqueue(Buffer.from(encode(next.value)));
          next = await requests.next();
        },
      });
      return c.body(body, 200, {
        "content-type": type,
        "content-disposition": `attachment; filename="${traceId ?? project}.${extension}"`,
        // Without it, the adapter would end the answer as if whole after an early failure.
        "transfer-encoding": "chunked",
      });
    },
  );
}
