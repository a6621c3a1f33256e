import type { Context } from "hono";
import { PbfWriter } from "pbf";
import { ERROR_CODES, type HttpError } from "../http-error.ts";

export const PROTOBUF = "application/x-protobuf";
export const JSON_TYPE = "application/json";

const BAD_REQUEST_TYPE = "type.googleapis.com/google.rpc.BadRequest";
/** Keeps every response far below the 4 MiB that clients may refuse to read. */
const MAX_MESSAGE_LENGTH = 4000;

export function mediaTypeOf(c: Context): string | undefined {
  return c.req.header("content-type")?.split(";", 1)[0]?.trim().toLowerCase();
}

/** An `ExportTraceServiceResponse`. With no message it reports full success. */
export function exportResponse(c: Context, rejectedSpans: number, message: string): Response {
  const errorMessage = message.slice(0, MAX_MESSAGE_LENGTH);
  if (mediaTypeOf(c) !== PROTOBUF) {
    const partialSuccess = { rejectedSpans: String(rejectedSpans), errorMessage };
    return c.json(errorMessage ? { partialSuccess } : {});
  }
  // Even an empty body would cost a web stream.
  if (!errorMessage) return c.body(null, 200, { "content-type": PROTOBUF, "content-length": "0" });
  const writer = new PbfWriter();
  nested(writer, 1, () => {
    writer.writeVarintField(1, rejectedSpans);
    writer.writeStringField(2, errorMessage);
  });
  return protobufResponse(c, writer, 200);
}

/** A `google.rpc.Status`, encoded like the request, or as JSON if that is in neither encoding. */
export function statusResponse(c: Context, { status, message: fullMessage }: HttpError): Response {
  const code = ERROR_CODES[status].rpc;
  const message = fullMessage.slice(0, MAX_MESSAGE_LENGTH);
  if (mediaTypeOf(c) !== PROTOBUF) {
    const badRequest = { "@type": BAD_REQUEST_TYPE, fieldViolations: [{ description: message }] };
    return c.json({ code, message, details: status === 400 ? [badRequest] : undefined }, status);
  }
  const writer = new PbfWriter();
  writer.writeVarintField(1, code);
  writer.writeStringField(2, message);
  if (status === 400) {
    nested(writer, 3, () => {
      writer.writeStringField(1, BAD_REQUEST_TYPE);
      nested(writer, 2, () => nested(writer, 1, () => writer.writeStringField(2, message)));
    });
  }
  return protobufResponse(c, writer, status);
}

function nested(writer: PbfWriter, field: number, writeFields: () => void): void {
  writer.writeMessage(field, writeFields, undefined);
}

function protobufResponse(c: Context, writer: PbfWriter, status: 200 | HttpError["status"]) {
  return c.body(new Uint8Array(writer.finish()), status, { "content-type": PROTOBUF });
}
