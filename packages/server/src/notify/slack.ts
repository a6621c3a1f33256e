import type { Delivery } from "@belay/store/views";

/** Slack's limits, in characters, on a header block and on a section's text. */
const MAX_HEADER = 150;
const MAX_SECTION = 3000;

/** Users' text goes only where Slack does not parse it, so it cannot mention, link or format. */
export function slackBody(
  { project, message }: Pick<Delivery, "project" | "message">,
  url: string,
) {
  const text = message.lines.join("\n");
  const link = `<${escaped(url)}|Open in Belay> · ${escaped(project)}`;
  const footer = link.length <= MAX_SECTION ? link : escaped(project);
  return {
    // For notifications, which show no blocks.
    text: fitted(message.title, MAX_SECTION),
    mrkdwn: false,
    parse: "none",
    unfurl_links: false,
    blocks: [
      { type: "header", text: plain(message.title, MAX_HEADER) },
      ...(text ? [{ type: "section", text: plain(text, MAX_SECTION) }] : []),
      { type: "context", elements: [{ type: "mrkdwn", text: footer, verbatim: true }] },
    ],
  };
}

const plain = (text: string, max: number) => ({
  type: "plain_text",
  text: fitted(text, max),
  emoji: false,
});

const escaped = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Never cut within an escape or a surrogate pair. */
function fitted(text: string, max: number): string {
  const whole = escaped(text);
  if (whole.length <= max) return whole;
  return `${whole.slice(0, max - 1).replace(/&[a-z]*$|[\ud800-\udbff]$/, "")}…`;
}
