import { createRegistry } from "@belay/sdk";
import { z } from "zod";
import { caveats, converse, type Script } from "../support/agent-loop.ts";
import type { Asker, World } from "../support/example.ts";
import type { Price } from "./catalogue.ts";
import { createPricingServices } from "./services.ts";
import { definePriceTool } from "./tool.ts";

const PRICES = z.array(z.object({ name: z.string(), price: z.number() }));
const NO_PRICES = "I could not check those prices just now, and I will not guess them.";
const list = new Intl.ListFormat("en-GB");

export function createPricingAgent(world: World) {
  const services = createPricingServices(world);
  const tools = createRegistry([definePriceTool(services)]);
  const ask = (products: Price[], asker: Asker) =>
    converse({
      name: "pricing_agent",
      input: `What do we charge for ${list.format(products.map(({ name }) => `the ${name}`))}?`,
      ...asker,
      check: (answer) => products.every(({ name }) => answer.includes(name)),
      script: quote(products.map(({ id }) => id)),
      tools,
      random: world.random,
    });
  return { services, ask };
}

function quote(ids: string[]): Script {
  return ([output]) => {
    if (!output) return { tool: "get_product_prices", arguments: JSON.stringify({ ids }) };
    const prices = PRICES.safeParse(output.data).data ?? [];
    if (prices.length === 0) return { text: NO_PRICES };
    const quotes = prices.map(({ name, price }) => `the ${name} is $${price.toFixed(2)}`);
    return { text: `On our list, ${list.format(quotes)}. ${caveats(output)}`.trimEnd() };
  };
}
