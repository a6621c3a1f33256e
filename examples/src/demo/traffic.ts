import type { RunResult } from "@belay/sdk";
import { createResearchAgent } from "../articles/agent.ts";
import { ARTICLES } from "../articles/library.ts";
import { createSupportAgent } from "../customers/agent.ts";
import { LAST_CUSTOMER } from "../customers/tool.ts";
import { createPayablesAgent, type PayablesAgent } from "../payables/agent.ts";
import { correctInvoice, overbilledInvoice } from "../payables/invoices.ts";
import { createPricingAgent } from "../pricing/agent.ts";
import { MARKETPLACE_PRODUCTS, OWN_PRODUCTS } from "../pricing/catalogue.ts";
import type { Asker, World } from "../support/example.ts";
import { pick, type Random } from "../support/stand-in.ts";
import { DAY_MS, setPricingConditions } from "./story.ts";

/** One agent's users: their share of all sessions, and a request such as they make. */
export interface Audience {
  share: number;
  providers: PayablesAgent["providers"];
  ask(asker: Asker, day: number): Promise<RunResult>;
}

const SESSIONS_A_DAY = 260;

export function createAudiences(world: World, priceToolVersion: number): Audience[] {
  const { random } = world;
  const pricing = createPricingAgent(world, priceToolVersion);
  const research = createResearchAgent(world);
  const support = createSupportAgent(world);
  const payables = createPayablesAgent(world);
  return [
    {
      share: 0.64,
      providers: pricing.providers,
      ask(asker, day) {
        setPricingConditions(pricing.services, day);
        return pricing.ask(basket(random), asker);
      },
    },
    {
      share: 0.15,
      providers: research.providers,
      ask: (asker) => research.ask(pick(ARTICLES, random), asker),
    },
    {
      share: 0.18,
      providers: support.providers,
      ask: (asker) => support.ask(lookup(random), asker),
    },
    {
      share: 0.03,
      providers: payables.providers,
      ask: (asker) => payables.ask(invoice(world), asker),
    },
  ];
}

export function chooseAudience(audiences: Audience[], random: Random): Audience | undefined {
  let draw = random();
  return audiences.find(({ share }) => {
    draw -= share;
    return draw < 0;
  });
}

/** Sessions arrive at random, most often in the afternoon (UTC) and least at weekends. */
export function gapToNextSessionMs(nowMs: number, random: Random): number {
  const daily = 1 - 0.45 * Math.cos(2 * Math.PI * ((nowMs % DAY_MS) / DAY_MS - 0.1));
  const weekly = new Date(nowMs).getUTCDay() % 6 === 0 ? 0.7 : 1;
  return (-Math.log(1 - random()) * DAY_MS) / (SESSIONS_A_DAY * daily * weekly);
}

function basket(random: Random) {
  const withMarketplace = random() < 0.04;
  const size = withMarketplace ? 4 : 1 + Math.floor(random() * 4);
  const products = new Set(withMarketplace ? [pick(MARKETPLACE_PRODUCTS, random)] : []);
  while (products.size < size + Number(withMarketplace)) products.add(pick(OWN_PRODUCTS, random));
  return [...products];
}

function lookup(random: Random) {
  const number = 1 + Math.floor(random() * LAST_CUSTOMER * 1.05);
  return {
    customerId: random() < 0.1 ? `#${number}` : `CUS-${String(number).padStart(6, "0")}`,
    orderLimit: random() < 0.06 ? 100 : pick([3, 5, 10], random),
  };
}

function invoice({ now, random }: World): string {
  return (random() < 0.15 ? overbilledInvoice : correctInvoice)(Math.floor(now() / 10_000));
}
