import { createRegistry } from "@belay/sdk";
import { z } from "zod";
import { caveats, converse, type Script } from "../support/agent-loop.ts";
import type { Asker, World } from "../support/example.ts";
import type { Article } from "./library.ts";
import { createArticleServices, defineArticleTool } from "./tool.ts";

const WITH_TEXT = z.object({ text: z.string() });

export function createResearchAgent(world: World) {
  const services = createArticleServices(world);
  const tools = createRegistry([defineArticleTool(services)]);
  const ask = (article: Article, asker: Asker) =>
    converse({
      name: "research_agent",
      input: `Summarise "${article.title}" (${article.url}).`,
      ...asker,
      check: (answer) => answer.startsWith("In short"),
      script: summarise(article),
      tools,
      random: world.random,
    });
  return { services, ask };
}

function summarise({ url, title }: Article): Script {
  return ([output]) => {
    if (!output) return { tool: "get_article", arguments: JSON.stringify({ url, title }) };
    const text = WITH_TEXT.safeParse(output.data).data?.text;
    if (!text)
      return {
        text: `I could get only the title of that article, so I cannot summarise it. It is at ${url}`,
      };
    return { text: `In short: ${text.split(". ")[0]}. ${caveats(output)}`.trimEnd() };
  };
}
