import { ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import { PbfReader } from "pbf";
import { readRetryAfterMs } from "../classify/headers.ts";
import type { Drop } from "./drop-report.ts";

export interface Reply {
  status: number;
  headers?: unknown;
  body: Uint8Array;
}

/** What became of one request. */
export type Delivery =
  | { done: true; refused?: Drop }
  | { done: false; reason: string; retryAfterMs?: number; nobodyThere?: boolean };

/** The only statuses that OTLP allows a client to retry. */
const RETRYABLE = new Set([429, 502, 503, 504]);
const STATUS_MESSAGE_FIELD = 2;

export function readReply({ status, headers, body }: Reply, spans: number): Delivery {
  if (RETRYABLE.has(status)) {
    const retryAfterMs = readRetryAfterMs(headers, Date.now());
    return { done: false, reason: `the server answered ${status}`, retryAfterMs };
  }
  if (status < 200 || status > 299) {
    const reason = `the server answered ${status}. ${statusMessage(body)}`.trimEnd();
    return { done: true, refused: { spans, reason } };
  }
  try {
    const { rejectedSpans = 0, errorMessage = "" } =
      ProtobufTraceSerializer.deserializeResponse(body).partialSuccess ?? {};
    const reason = `the server refused them. ${errorMessage}`.trimEnd();
    return { done: true, refused: { spans: Math.min(spans, Number(rejectedSpans)), reason } };
  } catch {
    return { done: true, refused: { spans, reason: "the answer was not OTLP. Is the url right?" } };
  }
}

/** Empty unless the body is a `google.rpc.Status`; a proxy may have answered with a page. */
function statusMessage(body: Uint8Array): string {
  const status = { message: "" };
  try {
    new PbfReader(body).readFields((field, read, reader) => {
      if (field === STATUS_MESSAGE_FIELD) read.message = reader.readString();
    }, status);
    return status.message;
  } catch {
    return "";
  }
}
