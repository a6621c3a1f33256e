import { defineAgent, type ModelOutput, runAgent } from "@belay/sdk";
import { z } from "zod";
import type { Asker, World } from "../support/example.ts";
import { createModels, type Script } from "../support/models.ts";
import { createCrm, defineCustomerTool } from "./tool.ts";

const CUSTOMER = z.object({
  customerId: z.string(),
  plan: z.string(),
  orders: z.array(z.unknown()),
});

/** What the user typed, which the model copies into its first call. */
export interface Lookup {
  customerId: string;
  orderLimit: number;
}

export function createSupportAgent(world: World) {
  const crm = createCrm(world);
  const { providers, models } = createModels(lookUp, world);
  const agent = defineAgent({ name: "support_agent", models, tools: [defineCustomerTool(crm)] });
  const ask = ({ customerId, orderLimit }: Lookup, asker: Asker) =>
    runAgent(agent, {
      input: `Show me the last ${orderLimit} orders of customer ${customerId}.`,
      ...asker,
    });
  return { providers, ask };
}

const lookUp: Script = (request, outputs) => {
  const latest = outputs.at(-1);
  if (!latest || latest.status === "invalid") {
    const [, limit, customerId = ""] = /last (\d+) orders of customer (.*)\./.exec(request) ?? [];
    const typed = { customerId, orderLimit: Number(limit) };
    return { tool: "lookup_customer", arguments: outputs.reduce(corrected, typed) };
  }
  if (latest.status === "empty") return "There is no customer with that id.";
  const customer = CUSTOMER.safeParse(latest.data).data;
  if (!customer) return "I could not reach the customer records, so I cannot say.";
  const { customerId, plan, orders } = customer;
  return `${customerId} is on the ${plan} plan. Recent orders found: ${orders.length}.`;
};

/** Fixes each field from the feedback alone. */
function corrected(lookup: Lookup, { problems = [] }: ModelOutput): Lookup {
  const next = { ...lookup };
  for (const { field, message } of problems) {
    const example = /as in ([A-Z]+-)(\d+)/.exec(message);
    if (field === "customerId" && example) {
      const [, prefix, digits = ""] = example;
      next.customerId = prefix + lookup.customerId.replace(/\D/g, "").padStart(digits.length, "0");
    }
    if (field === "orderLimit") next.orderLimit = Number(/\d+/.exec(message)?.[0]);
  }
  return next;
}
