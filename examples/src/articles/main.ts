import { runExample } from "../support/example.ts";
import { pick } from "../support/stand-in.ts";
import { createResearchAgent } from "./agent.ts";
import { ARTICLES, type Article } from "./library.ts";

// The extractor asks for a wait of 30 s each time, which does not fit the budget.
await runExample("research", async (world, asker) => {
  const agent = createResearchAgent(world);
  const summary = async (article: Article) => (await agent.ask(article, asker)).output;
  const article = pick(ARTICLES, world.random);
  agent.services.extractor.failNext(429, 429, 429);
  console.log("From the slow public archive:", await summary(article));
  console.log("From the cache that it warmed:", await summary(article));

  agent.services.publicArchive.failNext(503);
  console.log("With every source down:", await summary(pick(ARTICLES, () => 0)));
});
