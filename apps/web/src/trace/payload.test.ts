import { expect, test } from "vitest";
import { clipPayload } from "./payload.ts";

test("JSON is indented, whether it came as text or as a structure", () => {
  const value = { ids: [1, 2], rows: [{ note: "a [\n b" }], long: ["x".repeat(70)] };
  const lines = [
    "{",
    '  "ids": [1, 2],',
    '  "rows": [',
    '    { "note": "a [\\n b" }',
    "  ],",
    '  "long": [',
    `    "${"x".repeat(70)}"`,
    "  ]",
    "}",
  ];
  expect(clipPayload(JSON.stringify(value)).text).toBe(lines.join("\n"));
  expect(clipPayload(value).text).toBe(lines.join("\n"));
});

test.each([
  ["plain text", "not { json"],
  ["JSON with an integer that parsing would round", '{"id":1234567890123456789}'],
  ["very deep JSON", "[".repeat(2000) + "]".repeat(2000)],
])("%s is shown as it was sent", (_kind, text) => {
  expect(clipPayload(text)).toEqual({ text, omitted: 0 });
});

test("a huge value is cut, and says by how much", () => {
  const { text, omitted } = clipPayload("x".repeat(5_000_000));
  expect([text.length, omitted]).toEqual([20_000, 4_980_000]);
});
