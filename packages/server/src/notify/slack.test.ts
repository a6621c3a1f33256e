import { expect, it } from "vitest";
import { slackBody } from "./slack.ts";

const bodyOf = (text) =>
  slackBody(
    { project: "shop", message: { title: text, lines: [text] } },
    "https://b.example/?a=1&b=2",
  );

it("lets users' text neither mention nor link", () => {
  const body = bodyOf("<!channel> <https://x.example|pay here> & *now*");
  expect(JSON.stringify(body).match(/<.*?>/g)).toEqual([
    "<https://b.example/?a=1&amp;b=2|Open in Belay>",
  ]);
  expect(body.blocks[1].text.type).toBe("plain_text");
});

it.each(["<", "😀"])("keeps a long run of %s within the limits, and cuts none in half", (char) => {
  const [header, section] = bodyOf(char.repeat(5000)).blocks.map(({ text }) => text?.text);
  expect(header.length).toBeLessThanOrEqual(150);
  expect(section.length).toBeLessThanOrEqual(3000);
  for (const text of [header, section]) expect(text).toMatch(/^(&lt;|😀)+…$/u);
});
