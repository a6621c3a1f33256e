import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { asJson, asProtobuf, event, hexId, request, span, stored } from "../test-support/otlp.ts";
import { importFile } from "./import-file.ts";
import { ImportTally } from "./import-tally.ts";
import { readFile } from "./test-support/read-file.ts";
import {
  asTempoReply,
  EXACT_RESPELLINGS,
  framed,
  oneSpanEach,
} from "./test-support/respellings.ts";
import { toJsonLine } from "./to-json-line.ts";

const attributes = {
  text: 'Tromsø 🧗 "}],\\',
  big: 2n ** 63n - 1n,
  negative: -7,
  ratio: 0.25,
  nan: Number.NaN,
  bytes: Buffer.from([0, 255]),
  nested: { list: [true, "", 0] },
};
const clean = request(
  [1, 2, 3].map((id) =>
    span(attributes, {
      spanId: hexId(id),
      kind: 2,
      flags: 257,
      status: { code: 2, message: "no" },
      events: [event("retry", { id })],
      links: [{ traceId: hexId(9, 32), spanId: hexId(9) }],
    }),
  ),
);
const json = JSON.stringify(clean);
const lines = oneSpanEach(clean).map((one) => JSON.stringify(one));
const messages = oneSpanEach(clean).map(asProtobuf);
const idsOf = ({ spans }) => spans.map(({ spanId }) => Number.parseInt(spanId, 16));

it.each(Object.entries(EXACT_RESPELLINGS))("reads %s, in chunks of any size", async (_, save) => {
  for (const chunkBytes of [1, 7, 65_536]) {
    const { spans, problems } = await readFile(save(clean), chunkBytes);
    expect(problems).toEqual([]);
    expect(spans).toEqual(stored(clean));
  }
});

it("writes a line of JSON that reads back to the same bytes", async () => {
  const { request } = await readFile(json);
  expect((await readFile(toJsonLine(request))).request).toEqual(request);
});

it("passes on that Tempo's protobuf reply is partial", async () => {
  const { report } = await readFile(asTempoReply(clean, true));
  expect(report).toMatchObject({ stored: 3, unread: 0, warnings: ["Tempo left out some spans"] });
});

describe("a bad part loses no other", () => {
  it("wherever a line is cut, even the first", async () => {
    for (let length = 1; length < lines[0].length; length++) {
      const cut = Buffer.from(lines[0]).subarray(0, length);
      const file = await readFile(Buffer.concat([cut, Buffer.from(`\n${lines[1]}\n`), cut]));
      expect(idsOf(file)).toEqual([2]);
      expect(file.report.problems.flatMap(({ places }) => places)).toEqual(["line 1", "line 3"]);
    }
  });

  it.each([
    ["a banner", "[INFO] starting\nready", 'lines 2 to 3: it is not OTLP: it starts with "I"'],
    ["a line with no start", lines[1].slice(40), "line 2: it is not OTLP"],
    ["bad syntax", '{"resourceSpans":[{,}]}', /^line 2: invalid JSON: .* at column 20$/],
    ["bad syntax below", '{\n"resourceSpans":\n[{,}]}', /^lines 2 to 4: .* at line 4, column 3$/],
    ["a log record", '{"level":"info"}', 'line 2: it is not OTLP traces: expected "resourceSpans"'],
    ["Latin-1", Buffer.from(lines[1], "latin1"), "line 2: it is not text in UTF-8"],
    ["a bad span", asJson(request([span({}, { spanId: hexId(0) })])), "line 2: 1 span refused"],
  ])("%s", async (_, bad, problem) => {
    const parts = [`${lines[0]}\r\n`, bad, `\r\n\r\n  ${lines[2]}`];
    const file = await readFile(Buffer.concat(parts.map((part) => Buffer.from(part))));
    expect(idsOf(file)).toEqual([1, 3]);
    expect(file.problems).toHaveLength(1);
    expect(file.problems[0]).toMatch(problem);
  });

  it.each([
    ["list", `[${lines[0]},\n${lines[2]},\n`, "line 3: invalid JSON: it is cut short"],
    [
      "protobuf request",
      Buffer.concat([messages[0], messages[2], messages[1].subarray(0, 50)]),
      `byte ${2 * messages[0].length}: invalid protobuf: it is cut short`,
    ],
    [
      "Collector's protobuf",
      Buffer.concat([messages[0], messages[1].subarray(0, 50), messages[2]].map(framed)),
      "message 2: invalid protobuf",
    ],
    ["gzip", gzipSync(`${lines[0]}\n${lines[2]}\n`).subarray(0, -4), "invalid gzip"],
  ])("in a damaged %s", async (_, bytes, problem) => {
    const file = await readFile(bytes);
    expect(idsOf(file)).toEqual([1, 3]);
    expect(file.problems).toEqual([expect.stringContaining(problem)]);
  });

  it("and many bad lines make a short report", async () => {
    const bad = Array.from({ length: 300 }, (_, n) => (n < 100 ? "{,}" : `{"key${n}":1}`));
    const { report, problems } = await readFile([...bad, json].join("\n"));
    expect(report).toMatchObject({ stored: 3, unread: 300 });
    expect(problems[0]).toMatch(/^line 1, line 2, line 3, line 4, line 5 and 95 more: /);
    expect(problems).toHaveLength(51);
  });
});

it.each([
  [`{"resourceMetrics":[]}\n${json}`, "metrics were left out"],
  [JSON.stringify({ trace: clean, status: "PARTIAL" }), "Tempo left out"],
])("warns of what a file holds besides, or lacks (%#)", async (file, warning) => {
  expect((await readFile(file)).report).toMatchObject({
    stored: 3,
    unread: 0,
    warnings: [expect.stringContaining(warning)],
  });
});

describe("a long file", () => {
  const resource = (n) =>
    JSON.stringify(
      request([span({ text: "a ".repeat(5000) }, { spanId: hexId(n) })]).resourceSpans[0],
    );

  it.each([
    ["JSON Lines", "", (n) => `{"resourceSpans":[${resource(n)}]}\n`, ""],
    ["list", "[{}", (n) => `,{"resourceSpans":[${resource(n)}]}`, "]"],
    ["request", '{\n "resourceSpans": [{}', (n) => `,\n${resource(n)}`, '],"more":[1,2]}'],
    ["wrapped request", '{"trace":{"batches":[{}', (n) => `,${resource(n)}`, ']},"metrics":{}}'],
  ])("is stored while it is read: %s", async (_, opening, item, closing) => {
    let [read, written, mostAhead] = [0, 0, 0];
    async function* file() {
      yield Buffer.from(opening);
      while (read < 2000) yield Buffer.from(item(++read));
      yield Buffer.from(closing);
    }
    const tally = new ImportTally();
    const write = async (batch) => {
      mostAhead = Math.max(mostAhead, read - written);
      written += batch.length;
      return { stored: batch.length, duplicates: 0, refusals: [] };
    };
    await importFile(file(), write, tally);
    expect(tally.report()).toMatchObject({ stored: 2000, problems: [] });
    expect(mostAhead).toBeLessThan(600);
  });

  it("is refused where one resource passes the limit, and read on after it", async () => {
    const huge = `{"resourceSpans":[{"text":"${"a".repeat(129 * 2 ** 20)}"}]}`;
    const file = await readFile(`${huge}\n${lines[1]}`, 2 ** 20);
    expect(idsOf(file)).toEqual([2]);
    expect(file.problems).toEqual([expect.stringMatching(/^line 1: .* 128 MiB; split them/)]);
  });
});

it.each([
  ["", "it is empty"],
  ["name,duration\n", 'it starts with "n"'],
  ["<!DOCTYPE html>", 'it starts with "<"'],
  [json.slice(0, -9), "cut short"],
  [Buffer.from(json, "utf16le"), "UTF-16 with no byte order mark"],
  [gzipSync(gzipSync(json)), "gzipped twice"],
  [Buffer.from("28b52ffd0000", "hex"), "zstd"],
  [framed(Buffer.from("28b52ffd0000", "hex")), "zstd"],
  ["PK\x03\x04", "zip archive"],
  [`${"traces/".padEnd(257, "\0")}ustar\0`, "tar archive"],
  [Buffer.from("0affffffff0f1200", "hex"), "more than 128 MiB"],
  [json.replaceAll('"stringValue"', '"StringValue"'), "none of OTLP's keys"],
  ["{}", "holds no spans"],
  ["[]", "holds no spans"],
  [asJson(request([])), "holds no spans"],
  ["[1,2]", 'it starts with "1"'],
  ['{"resourceLogs":[]}', "logs were left out"],
  ['{"data":null,"errors":[{"code":404}]}', "Jaeger with no traces"],
  ['{"traces":[],"metrics":{}}', "search result from Tempo"],
  ['[{"traceId":"1","id":"2"}]', "Zipkin"],
  ['{"name":"a","context":{},"start_time":""}', "console exporter"],
  ['{"name":"app","version":"1"}', 'expected "resourceSpans", found "name", "version"'],
])("names what is wrong with a file that gives no spans (%#)", async (file, cause) => {
  await expect(readFile(file)).rejects.toThrow(cause);
});
