import { defineAgent, runAgent } from "@belay/sdk";
import { z } from "zod";
import type { Asker, World } from "../support/example.ts";
import { caveats, createModels, type Script } from "../support/models.ts";
import type { Article } from "./library.ts";
import { createArticleServices, defineArticleTool } from "./tool.ts";

const WITH_TEXT = z.object({ text: z.string() });

export function createResearchAgent(world: World) {
  const services = createArticleServices(world);
  const { providers, models } = createModels(summarise, world);
  const agent = defineAgent({
    name: "research_agent",
    models,
    tools: [defineArticleTool(services)],
    check: (answer) => answer.startsWith("In short"),
  });
  const ask = ({ title, url }: Article, asker: Asker) =>
    runAgent(agent, { input: `Summarise "${title}" (${url}).`, ...asker });
  return { services, providers, ask };
}

const summarise: Script = (request, [output]) => {
  const [, title, url] = /"(.*)" \((.*)\)/.exec(request) ?? [];
  if (!output) return { tool: "get_article", arguments: { url, title } };
  const text = WITH_TEXT.safeParse(output.data).data?.text;
  if (!text)
    return `I could get only the title of that article, so I cannot summarise it. It is at ${url}`;
  return `In short: ${text.split(". ")[0]}. ${caveats(output)}`.trimEnd();
};
