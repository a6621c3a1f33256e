/** The ways in which tools and people save the same traces, each written from clean OTLP/JSON. */
import { gzipSync } from "node:zlib";
import { PbfWriter } from "pbf";
import { asProtobuf } from "../../test-support/otlp.ts";
import { asJaeger } from "./as-jaeger.ts";

const { stringify } = JSON;
const KINDS = ["UNSPECIFIED", "INTERNAL", "SERVER", "CLIENT", "PRODUCER", "CONSUMER"];
const CODES = ["UNSET", "OK", "ERROR"];

/** One request for each span, as an exporter with no batching sends them. */
export const oneSpanEach = ({ resourceSpans }) =>
  resourceSpans.flatMap((resource) =>
    resource.scopeSpans.flatMap((scope) =>
      scope.spans.map((span) => ({
        resourceSpans: [{ ...resource, scopeSpans: [{ ...scope, spans: [span] }] }],
      })),
    ),
  );

export function framed(message: Buffer) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(message.length);
  return Buffer.concat([length, message]);
}

/** A `TraceByIDResponse`: the trace, its metrics, and a status and message if it is partial. */
export function asTempoReply(request, isPartial = false) {
  const writer = new PbfWriter();
  writer.writeBytesField(1, asProtobuf(request));
  writer.writeMessage(2, () => writer.writeVarintField(1, 4096), undefined);
  if (isPartial) {
    writer.writeVarintField(3, 1);
    writer.writeStringField(4, "Trace exceeds maximum size");
  }
  return Buffer.from(writer.finish());
}

/** Rewrites every key and value of every object. */
function respell(value, change) {
  if (Array.isArray(value)) return value.map((item) => respell(item, change));
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => change(key, respell(item, change)));
  return Object.fromEntries(entries);
}

const snakeCase = (key, value) => [key.replace(/[A-Z]/g, (cap) => `_${cap.toLowerCase()}`), value];
const ids = (change) => (key, value) => [key, key.endsWith("Id") ? change(value) : value];
const base64Ids = ids((id) => Buffer.from(id, "hex").toString("base64"));
function enumNames(key, value) {
  if (key === "kind") return [key, `SPAN_KIND_${KINDS[value]}`];
  return [key, key === "code" ? `STATUS_CODE_${CODES[value]}` : value];
}
const TEMPO_KEYS = {
  resourceSpans: "batches",
  scopeSpans: "instrumentationLibrarySpans",
  scope: "instrumentationLibrary",
};
const tempoKeys = (key, value) => [TEMPO_KEYS[key] ?? key, value];
const protoJson = (clean) => respell(respell(clean, base64Ids), enumNames);

const indented = (value) => stringify(value, null, 2);
const lines = (clean) => oneSpanEach(clean).map((request) => stringify(request));
const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`;
const utf16 = (text) => Buffer.from(windows(text), "utf16le");

/** Each gives back the very same spans. */
export const EXACT_RESPELLINGS = {
  "compact JSON": (clean) => stringify(clean),
  "indented JSON": (clean) => `\n${indented(clean)}\n`,
  "JSON indented by nothing": (clean) => indented(clean).replace(/^ +/gm, ""),
  "Notepad's byte order mark and CRLF": (clean) => windows(indented(clean)),
  "a redirect in PowerShell": (clean) => utf16(indented(clean)),
  "JSON Lines from PowerShell": (clean) => utf16(lines(clean).join("\n")),
  "big-endian UTF-16": (clean) => utf16(stringify(clean)).swap16(),
  "JSON Lines": (clean) => `${lines(clean).join("\n")}\n`,
  "JSON Lines with CRLF and blank lines": (clean) => `\r\n${lines(clean).join("\r\n \r\n")}\r\n\t`,
  "JSON Lines backwards": (clean) => lines(clean).reverse().join("\n"),
  "JSON Lines through jq": (clean) => oneSpanEach(clean).map(indented).join("\n"),
  "files joined with cat": (clean) => `\uFEFF${lines(clean).join("\uFEFF")}`,
  "a list of requests": (clean) => stringify(oneSpanEach(clean)),
  "an indented list": (clean) => indented(oneSpanEach(clean)),
  "a list with a request on each line": (clean) => `[\n${lines(clean).join(",\n")}\n]`,
  "text escaped to ASCII": (clean) =>
    stringify(clean).replace(
      /[^\0-\x7f]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    ),
  "keys in snake case": (clean) => stringify(respell(clean, snakeCase)),
  "ids in upper case": (clean) =>
    stringify(
      respell(
        clean,
        ids((id) => id.toUpperCase()),
      ),
    ),
  "base64 ids and enum names": (clean) => indented(protoJson(clean)),
  "Python's MessageToDict": (clean) => stringify(respell(protoJson(clean), snakeCase)),
  "bare 64-bit numbers": (clean) =>
    stringify(clean).replace(/(?<=(?:Nano|intValue)":)"(-?\d+)"/g, "$1"),
  "a download from Grafana": (clean) => indented(respell(respell(clean, enumNames), tempoKeys)),
  "Tempo's first API": (clean) => stringify({ batches: protoJson(clean).resourceSpans }),
  "Tempo's second API": (clean) => stringify({ trace: protoJson(clean), metrics: {} }),
  "Jaeger's third API": (clean) =>
    oneSpanEach(clean)
      .map((result) => stringify({ result }))
      .join("\n"),
  protobuf: (clean) => asProtobuf(clean),
  "Tempo's second API in protobuf": (clean) => asTempoReply(clean),
  "Tempo's protobuf replies end to end": (clean) =>
    Buffer.concat(oneSpanEach(clean).map((request) => asTempoReply(request))),
  "protobuf requests end to end": (clean) => Buffer.concat(oneSpanEach(clean).map(asProtobuf)),
  "the Collector's protobuf": (clean) =>
    Buffer.concat(oneSpanEach(clean).map(asProtobuf).map(framed)),
  "the Collector's framed JSON": (clean) =>
    Buffer.concat(lines(clean).map((line) => framed(Buffer.from(line)))),
  "gzipped JSON": (clean) => gzipSync(stringify(clean)),
  "gzipped protobuf": (clean) => gzipSync(asProtobuf(clean)),
  "gzipped UTF-16": (clean) => gzipSync(utf16(indented(clean))),
  "gzip files joined with cat": (clean) =>
    Buffer.concat(lines(clean).map((line) => gzipSync(`${line}\n`))),
};

/** Each gives the same figures, though times are cut to microseconds and lists become text. */
export const JAEGER_RESPELLINGS = {
  "a download from Jaeger's UI": (clean) =>
    indented({ data: asJaeger(clean), total: 0, limit: 0, offset: 0, errors: null }),
  "Jaeger's traces, one a line": (clean) =>
    asJaeger(clean)
      .map((trace) => stringify(trace))
      .join("\n"),
};
