import { expect, it } from "vitest";
import { redactText } from "../redaction/index.ts";
import { keepPages } from "./pages.ts";

const SECRET = "Zq8Xw7Vu6Ts5Rq4Po3Nm2Lk1Zq8Xw7Vu6Ts5";

it.each([
  ["a named field", (before) => ({ before, password: SECRET, after: "b ".repeat(300) })],
  ["a token in text", (before) => `${before} ghp_${SECRET} ${"b ".repeat(300)}`],
])("never cuts %s in two, where redaction would miss a half", (_, around) => {
  for (let length = 130; length < 210; length++) {
    const data = around("a".repeat(length));
    const json = JSON.stringify(data);
    const { pages } = keepPages(data, json, 200, []);

    expect(pages.map((page) => JSON.parse(page)).join("")).toBe(data.length ? data : json);
    expect(pages.map((page) => redactText(`{"content":${page}}`)).join()).not.toMatch(/Zq8|Ts5/);
  }
});
