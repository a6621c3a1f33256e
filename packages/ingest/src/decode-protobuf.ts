import { findFault } from "./check-span.ts";
import { InvalidValueError } from "./errors.ts";
import { previewOf } from "./preview.ts";
import { readRequest } from "./protobuf/read-request.ts";
import { readSpan } from "./protobuf/read-span.ts";
import { redactMessage } from "./protobuf/redact-message.ts";
import { WireReader } from "./protobuf/wire-reader.ts";
import { addRefusal } from "./refusals.ts";
import { SPAN } from "./schema.ts";
import type { DecodedBatch, IncomingSpan, Origin } from "./spans.ts";
import { type Deployment, deploymentOf, toFact } from "./to-fact.ts";

/** Reads an OTLP/protobuf request. Throws `MalformedError` if it is not one. */
export function decodeProtobuf(request: Uint8Array): DecodedBatch {
  const batch: DecodedBatch = { spans: [], refusals: [] };
  const reader = new WireReader(request);
  readRequest(reader, (origin, resource) => {
    const deployment = deploymentOf(resource);
    return () => {
      const span = acceptSpan(reader, origin, deployment);
      if (typeof span === "string") addRefusal(batch.refusals, { reason: span, spans: 1 });
      else batch.spans.push(span);
    };
  });
  return batch;
}

/** The open span, or the reason to refuse it. */
function acceptSpan(
  reader: WireReader,
  origin: Origin,
  deployment: Deployment,
): IncomingSpan | string {
  const { pos, end } = reader;
  let redacted: Uint8Array | undefined;
  try {
    redacted = redactMessage(reader, SPAN);
  } catch (error) {
    if (error instanceof InvalidValueError) return error.message;
    throw error;
  }
  reader.pos = pos;
  reader.end = end;

  const bytes = redacted ?? reader.bytes();
  const span = readSpan(redacted ? new WireReader(redacted) : reader);
  return (
    findFault(span) ?? {
      traceId: span.traceId,
      fact: toFact(span, deployment),
      bytes,
      origin,
      preview: (side) => previewOf(readSpan(new WireReader(bytes)), side),
    }
  );
}
