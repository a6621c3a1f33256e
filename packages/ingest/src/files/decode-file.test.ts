import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { decodeFile, encodeRequest, viewSpans } from "../index.ts";
import { asJson, asProtobuf, hexId, request, span, stored } from "../test-support/otlp.ts";

const spans = [1, 2].map((id) => span({ city: "Tromsø", id }, { spanId: hexId(id), kind: 2 }));
const clean = request(spans);
const json = JSON.stringify(clean);
const parts = spans.map((one) => request([one]));
const lines = parts.map((part) => JSON.stringify(part));
const utf16 = () => Buffer.from(`\uFEFF${json}`, "utf16le");

it.each(
  Object.entries({
    "indented JSON": `\n${JSON.stringify(clean, null, 2).replaceAll("\n", "\r\n")}\r\n`,
    "a list of requests": JSON.stringify(parts),
    "a list with one request a line": `[${lines.join(",\n")}\n]`,
    "JSON Lines": `\n${lines.join("\r\n\r\n")}\r\n  \r\n`,
    protobuf: asProtobuf(clean),
    "gzipped protobuf": gzipSync(asProtobuf(clean)),
    "gzipped JSON": gzipSync(json),
    "UTF-8 with a byte order mark": `\uFEFF${json}`,
    "UTF-16LE": utf16(),
    "UTF-16BE": utf16().swap16(),
    "keys in snake case": json.replace(/"\w+":/g, (key) =>
      key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    ),
    "Tempo's names": json
      .replace("resourceSpans", "batches")
      .replace("scopeSpans", "instrumentationLibrarySpans")
      .replace('"scope"', '"instrumentationLibrary"'),
    "Tempo's wrapper": JSON.stringify({ trace: clean }),
    "base64 ids": json.replace(/(?<=Id":")\w+/g, (id) => Buffer.from(id, "hex").toString("base64")),
    "bare numbers": json.replace(/"(\d{19})"/g, "$1"),
  }),
)("reads %s like a clean file", (_form, file) => {
  expect(viewSpans(encodeRequest(decodeFile(Buffer.from(file)).spans))).toEqual(stored(clean));
});

it("leaves out the other signals in a collector's file, and says so", () => {
  const batch = decodeFile(Buffer.from(`{"resourceMetrics":[]}\n${json}\n`));
  expect(batch.spans).toHaveLength(2);
  expect(batch.warning).toContain("metrics were left out");
});

it.each([
  ["", "it is empty"],
  ["name,duration\n", 'it starts with "n"'],
  [Buffer.from(json, "latin1"), "nor text in UTF-8"],
  [json.slice(0, -9), "cut short"],
  [`${lines[0]}\n\n${lines[1].slice(0, 50)}`, "line 3: invalid JSON"],
  [gzipSync(json).subarray(0, 60), "invalid gzip"],
  [asProtobuf(clean).subarray(0, 90), "invalid protobuf"],
  ["{}", "holds no spans"],
  ["[]", "holds no spans"],
  [asJson(request([])), "holds no spans"],
  ["[1,2]", "plain values"],
  ['{"resourceLogs":[]}', "logs, not traces"],
  ['{"data":[{"traceID":"1","spans":[]}]}', "Jaeger"],
  ['[{"traceId":"1","id":"2"}]', "Zipkin"],
  ['{"name":"app","version":"1"}', 'expected "resourceSpans", found "name", "version"'],
])("names what is wrong with a file that gives no spans (%#)", (file, cause) => {
  expect(() => decodeFile(Buffer.from(file))).toThrow(cause);
});
