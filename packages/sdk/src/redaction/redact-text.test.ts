import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isSecretKey, mayHoldSecret, redactText } from "./index.ts";

// Built from parts, so that no scanner takes this file for a leak.
const openAiKey = `sk-${"aB3".repeat(12)}`;
const jwt = `eyJ${"hbGciOiJI".repeat(2)}.eyJ${"zdWIiOiIx".repeat(2)}.c2lnbmF0dXJl`;
const pem = (edge) => `-----${edge} RSA PRIVATE KEY-----`;

const leaks = [
  [`Incorrect API key provided: ${openAiKey}.`, "Incorrect API key provided: [redacted]."],
  [`id AKIA${"A1".repeat(8)} used`, "id [redacted] used"],
  [`session ${jwt}`, "session [redacted]"],
  ["sent Bearer abc123def456 twice", "sent Bearer [redacted] twice"],
  [`${pem("BEGIN")}\nMIIE\n${pem("END")}\ndone`, "[redacted]\ndone"],
  ["postgres://app:p@ss@db:5432/shop", "postgres://app:[redacted]@db:5432/shop"],
  ["GET /v1?q=tea&api_key=abc&page=2", "GET /v1?q=tea&api_key=[redacted]&page=2"],
  ["GET /maps?key=abc&sig=def", "GET /maps?key=[redacted]&sig=[redacted]"],
  ["Authorization: Basic dXNlcjpwdw==\nAccept: */*", "Authorization: [redacted]\nAccept: */*"],
  ["AccountName=shop;AccountKey=a1b2==", "AccountName=shop;AccountKey=[redacted]"],
  ['{"apiKeys":["a"],"secrets":{"db":"b"}}', '{"apiKeys":"[redacted]","secrets":"[redacted]"}'],
  ['[["Authorization","Basic dXNlcjpwdw=="]]', '[["Authorization","Basic [redacted]"]]'],
  ['[{"name":"DB_PASSWORD","value":"abc"}]', '[{"name":"DB_PASSWORD","value":"[redacted]"}]'],
  ['{"Key": "api-key", "Value": "abc"}', '{"Key": "api-key", "Value": "[redacted]"}'],
  [
    "POST https://hooks.slack.com/services/T01/B02/aB3aB3aB3 failed",
    "POST https://hooks.slack.com/services/[redacted] failed",
  ],
  ["{ credentials: { user: 'a', pin: 7 }, n: 1 }", "{ credentials: [redacted], n: 1 }"],
  ["password=[a]b&n=1", "password=[redacted]&n=1"],
  ["Cookie: a=1; b=2", "Cookie: [redacted]"],
  ["{'password': 'two words', 'n': 1}", "{'password': '[redacted]', 'n': 1}"],
  ["{ token: abc, n: 1 }", "{ token: [redacted], n: 1 }"],
  ['{"n":1,"clientSecret":"cut off in mid', '{"n":1,"clientSecret":"[redacted]'],
  ['{"password": "a\\"b", "n": 1}', '{"password": "[redacted]", "n": 1}'],
  ['{"credentials":{"user":"}","pin":[1]},"n":1}', '{"credentials":"[redacted]","n":1}'],
  ['{"cvv":123,"id":12345678901234567890}', '{"cvv":"[redacted]","id":12345678901234567890}'],
  [`["line\\n${openAiKey}"]`, '["line\\n[redacted]"]'],
];

describe("redactText", () => {
  it.each(leaks)("redacts %s", (text, expected) => {
    expect(redactText(text)).toBe(expected);
    expect(redactText(expected)).toBe(expected);
  });

  it.each([
    '{"max_tokens":100,"next_page_token":"abc","has_password":true,"token":null}',
    "the risk-assessment-for-the-second-quarter is due",
    '{"plan":"Basic Membership","name":"colour","value":"red","tokens":7}',
    "the bearer certificates were lost",
    "https://shop.example:8443/orders?id=7&monkey=1 from ops@shop.example",
  ])("leaves %s alone", (text) => {
    expect(redactText(text)).toBe(text);
  });

  it("finds a secret in JSON that was encoded again and again", () => {
    const wrap = (value) =>
      JSON.stringify({ body: JSON.stringify({ body: JSON.stringify(value) }) });
    expect(redactText(wrap({ apiKey: 'a"b\\', n: 1 }))).toBe(wrap({ apiKey: "[redacted]", n: 1 }));
  });

  it("removes any value under a secret name and keeps the rest of the JSON", () => {
    const value = fc.oneof(fc.string(), fc.integer(), fc.array(fc.jsonValue()));
    fc.assert(
      fc.property(value, fc.array(fc.integer()), (password, rest) => {
        const redacted = redactText(JSON.stringify({ login: { password }, rest }, null, 1));
        expect(JSON.parse(redacted)).toEqual({ login: { password: "[redacted]" }, rest });
      }),
      { seed: 1 },
    );
  });
});

describe("mayHoldSecret", () => {
  it.each(leaks)("sees %s among other bytes", (text) => {
    expect(mayHoldSecret(Buffer.from(`é\nA${text}B`).toString("latin1"))).toBe(true);
  });
});

describe("isSecretKey", () => {
  it("knows secrets in any naming style", () => {
    const keys = ["x-api-key", "accessToken", "DB_PASSWORD", "http.request.header.authorization"];
    expect(keys.filter(isSecretKey)).toEqual(keys);
  });

  it("does not take token counts, cursors or ids for secrets", () => {
    const keys = ["gen_ai.usage.input_tokens", "time_to_first_token", "pageToken", "session.id"];
    expect(keys.filter(isSecretKey)).toEqual([]);
  });
});
