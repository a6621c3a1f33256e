import { runExample } from "../support/example.ts";
import { createPricingAgent } from "./agent.ts";
import { MARKETPLACE_PRODUCTS, OWN_PRODUCTS } from "./catalogue.ts";

// The internal API fails once, then prices four of five products. The warehouse is asked for the fifth.
await runExample("shop", async (world, asker) => {
  const agent = createPricingAgent(world);
  agent.services.internalApi.failNext(503);
  const products = [...OWN_PRODUCTS.slice(0, 4), ...MARKETPLACE_PRODUCTS.slice(4, 5)];
  console.log((await agent.ask(products, asker)).output);
});
