import { REDACTED } from "@belay/sdk/redaction";
import { expect, it } from "vitest";
import { decodeProtobuf, encodeRequest } from "../index.ts";
import {
  asProtobuf,
  event,
  hexId,
  keyValues,
  request,
  span,
  stored,
  TRACE_ID,
} from "../test-support/otlp.ts";

const TOKEN = `sk-${"Xy7".repeat(10)}`;
const secrets = { note: `used ${TOKEN}`, "db.password": "hunter2" };
const link = { traceId: TRACE_ID, spanId: hexId(2) };

it.each(
  Object.entries({
    attributes: request([span(secrets)]),
    "nested values": request([span({ list: [{ deeper: secrets }, TOKEN] })]),
    "JSON in a string": request([span({ "gen_ai.input.messages": JSON.stringify(secrets) })]),
    bytes: request([span({ body: Buffer.from(`key ${TOKEN}`) })]),
    keys: request([span({ [TOKEN]: 1 })]),
    events: request([span({}, { events: [event(TOKEN, secrets)] })]),
    links: request([span({}, { links: [{ ...link, attributes: keyValues(secrets) }] })]),
    "the status": request([span({}, { status: { code: 2, message: `bad key ${TOKEN}` } })]),
    "the name": request([span({}, { name: "GET https://app:hunter2@example.com/" })]),
    "the resource": request([span()], { ...secrets, "service.name": TOKEN }),
    "the scope": request([span()], {}, { name: TOKEN, attributes: keyValues(secrets) }),
    "a value sent before its key": request([
      span({}, { attributes: [{ value: { stringValue: "hunter2" }, key: "api_key" }] }),
    ]),
  }),
)("removes secrets from %s", (_place, sent) => {
  const { spans } = decodeProtobuf(asProtobuf(sent));
  const kept = Buffer.from(encodeRequest(spans)).toString("latin1");
  const everything = kept + JSON.stringify(spans[0].fact) + spans[0].preview("request");
  expect(kept).toContain(REDACTED);
  expect(everything).not.toMatch(/hunter2|Xy7/);
});

it("changes nothing but the secrets", () => {
  const harmless = { "gen_ai.usage.input_tokens": 12, has_password: true, city: "Tromsø" };
  const sent = {
    ...harmless,
    note: `${"å".repeat(100)} ${TOKEN} end`,
    "http.request.header.authorization": ["Basic abc"],
    card_number: 4111111111111111,
  };
  expect(stored(request([span(sent)]))[0].attributes).toEqual({
    ...harmless,
    note: `${"å".repeat(100)} ${REDACTED} end`,
    "http.request.header.authorization": REDACTED,
    card_number: REDACTED,
  });
});

it("keeps the bytes of a span that the sender already redacted", () => {
  const body = asProtobuf(request([span({ password: REDACTED, url: `/?token=${REDACTED}` })]));
  expect(decodeProtobuf(body).spans[0].bytes.buffer).toBe(body.buffer);
});

it("leaves binary data that happens to spell a secret's name, but not a token within it", () => {
  const stored = (text) => {
    const body = Buffer.from(`\xff\x00${text}\x00\xfe`, "latin1");
    const [{ bytes }] = decodeProtobuf(asProtobuf(request([span({ body })]))).spans;
    return Buffer.from(bytes).includes(body);
  };
  expect(stored("pwd=x9\xc8\xd1")).toBe(true);
  expect(stored("password=hunter2")).toBe(false);
  expect(stored(TOKEN)).toBe(false);
});
