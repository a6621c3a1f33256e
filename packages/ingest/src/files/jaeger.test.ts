import { expect, it } from "vitest";
import { event, hexId, request, span, stored } from "../test-support/otlp.ts";
import { readFile } from "./test-support/read-file.ts";
import { JAEGER_RESPELLINGS } from "./test-support/respellings.ts";

const clean = request([
  span({ text: "a", count: 3, ratio: 0.5, flag: false, bytes: Buffer.from("ab") }, { kind: 3 }),
  span(
    { error: "a text, which is no status", "belay.tags": ["vip", "eu"] },
    {
      traceId: hexId(7, 32),
      spanId: hexId(2),
      parentSpanId: hexId(1),
      status: { code: 1 },
      links: [{ traceId: hexId(9, 32), spanId: hexId(9) }],
    },
  ),
  span(
    {},
    {
      spanId: hexId(3),
      status: { code: 2, message: "no stock" },
      events: [event("exception", { message: "boom" })],
    },
  ),
]);

it.each(Object.entries(JAEGER_RESPELLINGS))("reads %s", async (_, save) => {
  expect((await readFile(save(clean))).spans).toEqual(stored(clean));
});

const opentracing = {
  traceID: "abc",
  spanID: "2",
  operationName: "get",
  references: [{ refType: "FOLLOWS_FROM", traceID: "abc", spanID: "1" }],
  startTime: 1772600767000001,
  duration: 1500,
  tags: [
    { key: "error", type: "bool", value: "true" },
    { key: "big", type: "int64", value: "9007199254740993" },
  ],
  logs: null,
  process: { serviceName: "shop", tags: null },
};

it("reads a span with its process inside it and its values as strings", async () => {
  expect(
    (await readFile(JSON.stringify({ data: [{ spans: [opentracing] }] }))).spans,
  ).toMatchObject([
    {
      parentSpanId: hexId(1),
      startTimeUnixNano: "1772600767000001000",
      endTimeUnixNano: "1772600767001501000",
      status: { code: "error" },
      attributes: { big: "9007199254740993" },
      resource: { "service.name": "shop" },
    },
  ]);
});

it("refuses a bad span alone", async () => {
  const odd = { toString: 1 };
  const spans = [
    opentracing,
    null,
    { ...opentracing, startTime: "noon" },
    { ...opentracing, startTime: odd, process: undefined, processID: odd },
  ];
  expect((await readFile(JSON.stringify({ spans }))).report).toMatchObject({
    stored: 1,
    refused: 3,
  });
});
