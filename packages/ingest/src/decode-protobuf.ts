import { setImmediate } from "node:timers/promises";
import { findFault } from "./check-span.ts";
import { InvalidValueError, TooLargeError } from "./errors.ts";
import { INPUT_LIMITS } from "./limits.ts";
import { previewOf } from "./preview.ts";
import { checkEnvelope, checkSpanFields, tooMany } from "./protobuf/count-fields.ts";
import { readRequest } from "./protobuf/read-request.ts";
import { readSpan } from "./protobuf/read-span.ts";
import { redactMessage } from "./protobuf/redact-message.ts";
import { WireReader } from "./protobuf/wire-reader.ts";
import { addRefusal } from "./refusals.ts";
import { SPAN } from "./schema.ts";
import { type DecodedBatch, type IncomingSpan, type Origin, sizeOfOrigin } from "./spans.ts";
import { type Deployment, deploymentOf, toFact } from "./to-fact.ts";

/** About half a millisecond of work. */
const SPANS_PER_TURN = 50;
/** A group or a span counts as one more for each of these that it holds. */
const BYTES_PER_SPAN = 8192;

const REPEATED =
  "each trace is stored with its resource and scope, and these would take more than " +
  `${INPUT_LIMITS.repeatedOriginBytes / 2 ** 20} MiB; send smaller batches`;

/** Reads an OTLP/protobuf request. Throws `MalformedError` if it is not one. */
export function decodeProtobuf(request: Uint8Array): DecodedBatch {
  const batch: DecodedBatch = { spans: [], refusals: [] };
  for (const _turn of decodeInto(batch, request));
  return batch;
}

/**
 * The same for a server, whose other requests and whose database must not wait for it to end.
 * `onTurn` hears how many spans each turn has added, and may throw to stop.
 */
export async function decodeProtobufInTurns(
  request: Uint8Array,
  onTurn: (spans: number) => void = () => {},
  batch: DecodedBatch = { spans: [], refusals: [] },
): Promise<DecodedBatch> {
  let told = 0;
  for (const _turn of decodeInto(batch, request)) {
    onTurn(batch.spans.length - told);
    told = batch.spans.length;
    await setImmediate();
  }
  return batch;
}

/** Adds the request's spans to `batch`, pausing after each turn's worth. */
export function* decodeInto(
  batch: DecodedBatch,
  request: Uint8Array,
  maxSpans: number = INPUT_LIMITS.spansPerRequest,
): Generator<void> {
  checkEnvelope(request, maxSpans);
  const reader = new WireReader(request);
  const seen = { events: 0 };
  let [work, repeatedBytes] = [0, 0];
  const endsTurn = (bytes: number) => {
    work += 1 + bytes / BYTES_PER_SPAN;
    if (work < SPANS_PER_TURN) return false;
    work = 0;
    return true;
  };

  for (const { origin, resource, spans } of readRequest(reader)) {
    const deployment = deploymentOf(resource);
    const originBytes = sizeOfOrigin(origin);
    let traceId = "";
    for (const _ of spans) {
      const bytes = reader.end - reader.pos;
      const span = acceptSpan(reader, origin, deployment, seen);
      if (typeof span === "string") addRefusal(batch.refusals, { reason: span, spans: 1 });
      else {
        batch.spans.push(span);
        if (span.traceId !== traceId) repeatedBytes += originBytes;
        traceId = span.traceId;
      }
      if (endsTurn(bytes)) yield;
    }
    if (repeatedBytes > INPUT_LIMITS.repeatedOriginBytes) throw new TooLargeError(REPEATED);
    if (endsTurn(originBytes)) yield;
  }
}

/** The open span, or the reason to refuse it. */
function acceptSpan(
  reader: WireReader,
  origin: Origin,
  deployment: Deployment,
  seen: { events: number },
): IncomingSpan | string {
  const { pos, end } = reader;
  let redacted: Uint8Array | undefined;
  try {
    checkSpanFields(reader);
    redacted = redactMessage(reader, SPAN);
  } catch (error) {
    if (error instanceof InvalidValueError) return error.message;
    throw error;
  }
  reader.pos = pos;
  reader.end = end;

  const bytes = redacted ?? reader.bytes();
  const span = readSpan(redacted ? new WireReader(redacted) : reader);
  seen.events += span.events.length + span.links.length;
  if (seen.events > INPUT_LIMITS.events) throw tooMany(INPUT_LIMITS.events, "events and links");
  return (
    findFault(span) ?? {
      traceId: span.traceId,
      fact: toFact(span, deployment),
      bytes,
      origin,
      preview: previewer(bytes),
    }
  );
}

/** Few spans are asked, so reading one again is cheaper than keeping them all. */
function previewer(bytes: Uint8Array): IncomingSpan["preview"] {
  return (side) => previewOf(readSpan(new WireReader(bytes)), side);
}
