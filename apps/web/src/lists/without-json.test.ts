import { expect, test } from "vitest";
import { withoutJson } from "./without-json.ts";

test.each([
  ['{"city":"K\\u00f6ln","at":"09:30","ids":[1,2]}', "city: Köln, at: 09:30, ids: 1, 2"],
  ['[{"say": "a \\"b\\"\\nc, then it was cu…', 'say: a "b" c, then it was cu…'],
  ['["kettle", "toaster"]', "kettle, toaster"],
  ["[urgent] {name} is late", "[urgent] {name} is late"],
])("%s reads as %s", (text, expected) => {
  expect(withoutJson(text)).toBe(expected);
});
