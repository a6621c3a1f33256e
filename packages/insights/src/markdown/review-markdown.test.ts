import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { reviewOf } from "../review/test-support/memory-source.ts";
import { drawCalls } from "../review/test-support/traffic.ts";
import { reviewMarkdown } from "./review-markdown.ts";

const url = "http://127.0.0.1:4318";
const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

test("a name stays text, in a sentence, a link and a table", async () => {
  const name = "a|b <img src=x> [c](d) *e* `f`\n# g\u001b[2J";
  const calls = drawCalls(1, { levelsOn: (day) => ({ failure: day < 7 ? 0.05 : 0.3 }) });
  const markdown = reviewMarkdown(await reviewOf({ [name]: calls }), { url });
  const nodes = nodesOf(fromMarkdown(markdown));

  expect(nodes.filter(({ type }) => ["html", "emphasis", "inlineCode"].includes(type))).toEqual([]);
  expect(nodes.find(({ type }) => type === "strong").children[0].value).toContain(
    "The failure rate of a|b <img src=x> [c](d) *e* `f` # g [2J rose from",
  );
  const links = nodes.filter(({ type }) => type === "link").map((link) => new URL(link.url));
  expect(new Set(links.map(({ origin }) => origin))).toEqual(new Set([url]));
  expect(links[0].searchParams.get("tool")).toBe(name);
  const row = markdown.split("\n").find((line) => line.startsWith("| [a"));
  expect(row.split(/(?<!\\)\|/)).toHaveLength(8);
});

test("an empty project says so", async () => {
  expect(reviewMarkdown(await reviewOf({}), { url })).toContain("No tool or agent ran");
});
