import { decodeJsonInTurns, decodeProtobufInTurns, describeRefusal } from "@belay/ingest";
import { DEFAULT_PROJECT, PROJECT_HEADER } from "@belay/sdk/conventions";
import type { Store } from "@belay/store";
import type { Handler } from "hono";
import type { ApiEnv } from "../api/declare.ts";
import { HttpError } from "../http-error.ts";
import { HTTP_LIMITS } from "../limits.ts";
import { projectName } from "../params.ts";
import { parseInput } from "../parse-input.ts";
import { BodyRoom } from "./body-room.ts";
import { DUPLICATES_HEADER, STORED_HEADER } from "./count-headers.ts";
import { readBody } from "./read-body.ts";
import { exportResponse, JSON_TYPE, mediaTypeOf, PROTOBUF } from "./responses.ts";

export const MAX_BODY_BYTES = HTTP_LIMITS.otlpBytes;
/** About what a decoded span takes, however few bytes it came in. */
const SPAN_BYTES = 1024;

/** `POST /v1/traces`. It answers only after the spans are committed. */
export function exportTraces(store: Store, maxBodyBytes: number): Handler<ApiEnv> {
  const room = new BodyRoom(HTTP_LIMITS.bodiesHeld * Math.max(maxBodyBytes, MAX_BODY_BYTES));
  return (c) =>
    room.use(async (take) => {
      const mediaType = mediaTypeOf(c);
      if (mediaType !== PROTOBUF && mediaType !== JSON_TYPE) {
        throw new HttpError(415, `Content-Type must be ${PROTOBUF} or ${JSON_TYPE}.`);
      }
      const named = c.var.caller.key?.project || c.req.header(PROJECT_HEADER) || DEFAULT_PROJECT;
      const project = parseInput(projectName, named, PROJECT_HEADER);
      const body = await readBody(c.env.incoming, maxBodyBytes, take);
      const decode = mediaType === PROTOBUF ? decodeProtobufInTurns : decodeJsonInTurns;
      const batch = await decode(body, (spans) => take(spans * SPAN_BYTES));
      const written =
        batch.spans.length > 0
          ? await store.writeSpans(project, batch.spans)
          : { stored: 0, duplicates: 0, refusals: [] };
      const refusals = [...batch.refusals, ...written.refusals];
      const rejected = refusals.reduce((sum, { spans }) => sum + spans, 0);
      c.set("unstored", { project, duplicates: written.duplicates, refused: rejected });
      if (batch.spans.length === 0 && refusals.length > 0) {
        throw new HttpError(400, refusals.map(describeRefusal).join("; "));
      }

      c.header(STORED_HEADER, String(written.stored));
      c.header(DUPLICATES_HEADER, String(written.duplicates));
      const notes = [...refusals.map(describeRefusal), ...(batch.warning ? [batch.warning] : [])];
      return exportResponse(c, rejected, notes.join("; "));
    });
}
