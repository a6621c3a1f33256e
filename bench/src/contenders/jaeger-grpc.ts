import assert from "node:assert/strict";
import { once } from "node:events";
import { type ClientHttp2Session, connect, type IncomingHttpHeaders } from "node:http2";
import type { Attributes, AttributeValue } from "@belay/ingest";
import { Attr } from "@belay/sdk/conventions";
import { PbfWriter } from "pbf";
import type { SentSpan } from "../loads/sent-spans.ts";

const [BOOL, INT64, FLOAT64] = [1, 2, 3];

/** A `PostSpansRequest` of Jaeger's own protocol, `jaeger.api_v2`, for spans of one service. */
export function encodePostSpans(spans: SentSpan[]): Uint8Array {
  const out = new PbfWriter();
  const message = (field: number, write: () => void) => out.writeMessage(field, write, undefined);
  const id = (field: number, hex: string) => out.writeBytesField(field, Buffer.from(hex, "hex"));
  const time = (field: number, nanos: bigint) =>
    message(field, () => {
      out.writeVarintField(1, Number(nanos / 1_000_000_000n));
      out.writeVarintField(2, Number(nanos % 1_000_000_000n));
    });
  function tags(field: number, attributes: Attributes) {
    for (const [key, value] of Object.entries(attributes)) {
      message(field, () => writeTag(out, key, value));
    }
  }

  function writeSpan({ traceId, parentSpanId, status, ...span }: SentSpan) {
    id(1, traceId);
    id(2, span.spanId);
    out.writeStringField(3, span.name);
    if (parentSpanId) {
      message(4, () => {
        id(1, traceId);
        id(2, parentSpanId);
      });
    }
    time(6, BigInt(span.startTimeUnixNano));
    time(7, BigInt(span.endTimeUnixNano) - BigInt(span.startTimeUnixNano));
    tags(8, span.attributes);
    if (span.failed) tags(8, { error: true, "otel.status_description": status.message });
    for (const { name, timeUnixNano, attributes } of span.events) {
      message(9, () => {
        time(1, BigInt(timeUnixNano));
        tags(2, { event: name, ...attributes });
      });
    }
  }

  const { [Attr.serviceName]: service, ...resource } = spans[0]?.resource ?? {};
  message(1, () => {
    for (const span of spans) message(1, () => writeSpan(span));
    message(2, () => {
      out.writeStringField(1, String(service));
      tags(2, resource);
    });
  });
  return out.finish();
}

function writeTag(out: PbfWriter, key: string, value: AttributeValue): void {
  out.writeStringField(1, key);
  if (typeof value === "boolean") {
    out.writeVarintField(2, BOOL);
    out.writeBooleanField(4, value);
  } else if (typeof value !== "number") {
    out.writeStringField(3, typeof value === "string" ? value : JSON.stringify(value));
  } else if (Number.isInteger(value)) {
    out.writeVarintField(2, INT64);
    out.writeVarintField(5, value);
  } else {
    out.writeVarintField(2, FLOAT64);
    out.writeDoubleField(6, value);
  }
}

/** One connection for each client. A gRPC library would encode on the clock, on the server's cores. */
export function grpcClients(url: string, gzip: boolean) {
  const sessions: ClientHttp2Session[] = [];
  return {
    async post(body: Uint8Array, client: number) {
      sessions[client] ??= connect(url);
      const stream = sessions[client].request({
        ":method": "POST",
        ":path": "/jaeger.api_v2.CollectorService/PostSpans",
        "content-type": "application/grpc",
        ...(gzip && { "grpc-encoding": "gzip" }),
      });
      let answer: IncomingHttpHeaders = {};
      const keep = (headers: IncomingHttpHeaders) => {
        answer = headers;
      };
      const frame = Buffer.alloc(5, Number(gzip));
      frame.writeUInt32BE(body.length, 1);
      stream.on("response", keep).on("trailers", keep).resume().write(frame);
      await once(stream.end(body), "close");
      assert.equal(answer["grpc-status"], "0", String(answer["grpc-message"]));
    },
    close() {
      for (const session of sessions.splice(0)) session?.close();
    },
  };
}
