import { defineAgent, runAgent } from "@belay/sdk";
import { z } from "zod";
import type { Asker, World } from "../support/example.ts";
import { caveats, createModels, type Script } from "../support/models.ts";
import { ALL_PRODUCTS, type Price } from "./catalogue.ts";
import { createPricingServices } from "./services.ts";
import { definePriceTool } from "./tool.ts";

const PRICES = z.array(z.object({ name: z.string(), price: z.number() }));
const list = new Intl.ListFormat("en-GB");

export function createPricingAgent(world: World, toolVersion?: number) {
  const services = createPricingServices(world);
  const { providers, models } = createModels(quote, world);
  const agent = defineAgent({
    name: "pricing_agent",
    models,
    tools: [definePriceTool(services, toolVersion)],
    check: (_, { calls }) => calls.every(({ status }) => status === "ok"),
  });
  const ask = (products: Price[], asker: Asker) =>
    runAgent(agent, {
      input: `What do we charge for ${list.format(products.map(({ name }) => `the ${name}`))}?`,
      ...asker,
    });
  return { services, providers, ask };
}

const quote: Script = (request, [output]) => {
  if (!output) {
    const ids = ALL_PRODUCTS.filter(({ name }) => request.includes(name)).map(({ id }) => id);
    return { tool: "get_product_prices", arguments: { ids } };
  }
  const prices = PRICES.safeParse(output.data).data ?? [];
  if (prices.length === 0)
    return "I could not check those prices just now, and I will not guess them.";
  const quotes = prices.map(({ name, price }) => `the ${name} is $${price.toFixed(2)}`);
  return `On our list, ${list.format(quotes)}. ${caveats(output)}`.trimEnd();
};
