/** Bodies that are small to send and costly to read. */
import { gzipSync } from "node:zlib";
import {
  asJson,
  asProtobuf,
  hexId,
  request,
  span,
} from "../../../packages/ingest/src/test-support/otlp.ts";

const MIB = 2 ** 20;

function varint(value: number) {
  const bytes = [];
  for (; value > 127; value >>>= 7) bytes.push((value & 127) | 128);
  return Buffer.from([...bytes, value]);
}

function field(number: number, ...parts: Buffer[]) {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([varint(number * 8 + 2), varint(length), ...parts]);
}

const inScope = (...spans: Buffer[]) => field(1, field(2, ...spans));
const hex = (pattern: string, bytes: number) => Buffer.alloc(bytes, pattern, "hex");
const NOW_NS = BigInt(Date.now()) * 1_000_000n;

/** The fields that make a span valid. */
function head(trace: number, id: number) {
  const start = Buffer.alloc(9, 0x39);
  start.writeBigUInt64LE(NOW_NS, 1);
  const ids = [hexId(trace, 32), hexId(id)].map((text, at) =>
    field(at + 1, Buffer.from(text, "hex")),
  );
  return Buffer.concat([...ids, start]);
}

/** Gzip members may be joined, so one small piece makes a body of any size in no time. */
function gzipped(start: Buffer | string, piece: Buffer, pieces: number, end = "") {
  return Buffer.concat([gzipSync(start), ...Array(pieces).fill(gzipSync(piece)), gzipSync(end)]);
}

/** `fields` around `first` and then 63 MiB of `pattern`, the outermost first. */
function filled(fields: number[], first: Buffer, pattern: string) {
  let start = first;
  for (const number of fields.toReversed()) {
    start = Buffer.concat([varint(number * 8 + 2), varint(start.length + 63 * MIB), start]);
  }
  return gzipped(start, hex(pattern, MIB), 63);
}

const repeated = (text: string) => Buffer.from(text.repeat(Math.floor(MIB / text.length)));
export const jsonOf = (start: string, item: string, mib: number, end = "") =>
  gzipped(start, repeated(item), mib, end);

function deepProtobuf(levels: number) {
  const headers = [];
  for (let level = 0, length = 0; level < 2 * levels; level++) {
    headers.push(Buffer.concat([Buffer.of(level % 2 ? 0x2a : 0x0a), varint(length)]));
    length += headers[level].length;
  }
  const value = field(2, Buffer.concat(headers.reverse()));
  return gzipSync(inScope(field(2, head(1, 1), field(9, value))));
}

const deepJson = (levels: number) =>
  gzipSync(
    JSON.stringify(request([span({ deep: "here" })])).replace(
      '{"stringValue":"here"}',
      '{"arrayValue":{"values":['.repeat(levels) + "]}}".repeat(levels),
    ),
  );

const SPANS = '{"resourceSpans":[{"scopeSpans":[{"spans":[';
const NOTHING = Buffer.of();

/** Each is gzipped, and has the status and the words with which OTLP refuses it. */
export const REFUSED = {
  "a gzip bomb of 10 GiB": ["protobuf", () => gzipped("", Buffer.alloc(MIB), 10_240), 413, "bytes"],
  "100,000 levels in protobuf": ["protobuf", () => deepProtobuf(100_000), 400, "nested"],
  "100,000 levels in JSON": ["json", () => deepJson(100_000), 400, "nested"],
  "63 MiB of empty spans": ["protobuf", () => filled([1, 2], NOTHING, "1200"), 413, "spans"],
  "63 MiB of empty scopes": ["protobuf", () => filled([1], NOTHING, "1200"), 413, "fields"],
  "63 MiB of empty resources": ["protobuf", () => filled([], NOTHING, "0a00"), 413, "fields"],
  "63 MiB of empty attributes": [
    "protobuf",
    () => filled([1, 2, 2], head(1, 1), "4a00"),
    400,
    "fields",
  ],
  "a resource of 63 MiB": ["protobuf", () => filled([1, 1], NOTHING, "0a00"), 413, "resource"],
  "63 MiB of [[[[": ["json", () => jsonOf(SPANS, "[", 63), 413, "values"],
  "63 MiB of {},{},": ["json", () => jsonOf(SPANS, "{},", 63, "{}]}]}]}"), 413, "values"],
} as const;

/** Within the limits, or only just past them, where refusing costs the most. */
export const AT_THE_EDGE = {
  "the most {},{}, that is parsed": [
    "json",
    () => jsonOf(SPANS, "{},", 5, "{}]}]}]}"),
    413,
    "spans",
  ],
  "the most [[[[ that is parsed": [
    "json",
    () => gzipSync(SPANS + "[".repeat(3_900_000)),
    400,
    "cut short",
  ],
  "63 MiB of newlines": ["json", () => jsonOf('{"a":', "\n", 63, "1 1}"), 400, "invalid JSON"],
  "100,000 of the smallest spans": ["protobuf", () => smallSpans(100_000), 200, ""],
  "a value of 60 MiB that is JSON": [
    "protobuf",
    () => withValue(`[${"{},".repeat(20 * MIB)}{}]`),
    200,
    "",
  ],
  "a value of 8 MiB that is deep JSON with a secret": [
    "protobuf",
    () => withValue(`${"[".repeat(4 * MIB - 20)}{"password":1}${"]".repeat(4 * MIB - 20)}`),
    200,
    "",
  ],
  "a value of 8 MiB full of secrets": [
    "protobuf",
    () => withValue("token=a ".repeat(MIB)),
    200,
    "",
  ],
  "spans of 490,000 empty events": ["protobuf", () => crowdedSpans(20), 413, "events"],
} as const;

let crowded = 0;

function smallSpans(count: number) {
  const spans = Array.from({ length: count }, (_, at) => field(2, head(1000 + (at >> 7), at + 1)));
  return gzipSync(inScope(Buffer.concat(spans)));
}

function withValue(text: string) {
  const attributes = { "openinference.span.kind": "AGENT", "input.value": text };
  const ids = { traceId: hexId(2, 32), spanId: hexId(++crowded) };
  return gzipSync(asProtobuf(request([span(attributes, ids)])));
}

function crowdedSpans(count: number) {
  const spans = Array.from({ length: count }, () =>
    field(2, head(2, ++crowded), hex("5a00", 980_000)),
  );
  return gzipSync(inScope(...spans));
}

const inLetters = (number: number) =>
  number.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);

/** Failed calls, each with a tool, an agent and an error of its own, or only an error. */
export function distinctCalls(from: number, count: number, oneTool = false) {
  const spans = Array.from({ length: count }, (_, at) => {
    const name = inLetters(from + at);
    return span(
      {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": oneTool ? "search" : `tool ${name}`,
        "gen_ai.agent.name": oneTool ? "shop" : `agent ${name}`,
      },
      {
        traceId: `f${hexId(Math.floor((from + at) / 50), 31)}`,
        spanId: hexId(from + at + 1),
        startTimeUnixNano: String(NOW_NS - 600_000_000_000n),
        endTimeUnixNano: String(NOW_NS - 599_000_000_000n),
        status: { code: 2, message: `no ${name}` },
      },
    );
  });
  return (from / count) % 2
    ? ["json", asJson(request(spans))]
    : ["protobuf", asProtobuf(request(spans))];
}
