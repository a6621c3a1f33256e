import { setImmediate } from "node:timers/promises";
import { findFault } from "./check-span.ts";
import { InvalidValueError } from "./errors.ts";
import { previewOf } from "./preview.ts";
import { readRequest } from "./protobuf/read-request.ts";
import { readSpan, type Span } from "./protobuf/read-span.ts";
import { redactMessage } from "./protobuf/redact-message.ts";
import { WireReader } from "./protobuf/wire-reader.ts";
import { addRefusal } from "./refusals.ts";
import { SPAN } from "./schema.ts";
import type { DecodedBatch, IncomingSpan, Origin } from "./spans.ts";
import { type Deployment, deploymentOf, toFact } from "./to-fact.ts";

/** About half a millisecond of work. */
const SPANS_PER_TURN = 50;

/** Reads an OTLP/protobuf request. Throws `MalformedError` if it is not one. */
export function decodeProtobuf(request: Uint8Array): DecodedBatch {
  const batch: DecodedBatch = { spans: [], refusals: [] };
  for (const _turn of decodeInto(batch, request));
  return batch;
}

/** The same for a server, whose other requests and whose database must not wait for it to end. */
export async function decodeProtobufInTurns(request: Uint8Array): Promise<DecodedBatch> {
  const batch: DecodedBatch = { spans: [], refusals: [] };
  for (const _turn of decodeInto(batch, request)) await setImmediate();
  return batch;
}

function* decodeInto(batch: DecodedBatch, request: Uint8Array): Generator<void> {
  const reader = new WireReader(request);
  let count = 0;
  for (const { origin, resource, spans } of readRequest(reader)) {
    const deployment = deploymentOf(resource);
    for (const _ of spans) {
      const span = acceptSpan(reader, origin, deployment);
      if (typeof span === "string") addRefusal(batch.refusals, { reason: span, spans: 1 });
      else batch.spans.push(span);
      if (++count % SPANS_PER_TURN === 0) yield;
    }
  }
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
      preview: previewer(bytes),
    }
  );
}

/** Few spans are asked, so reading one again is cheaper than keeping them all. */
function previewer(bytes: Uint8Array): IncomingSpan["preview"] {
  let span: Span | undefined;
  return (side) => {
    span ??= readSpan(new WireReader(bytes));
    return previewOf(span, side);
  };
}
