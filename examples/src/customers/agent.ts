import { createRegistry, type ModelOutput } from "@belay/sdk";
import { z } from "zod";
import { converse, type Script } from "../support/agent-loop.ts";
import type { Asker, World } from "../support/example.ts";
import { StandIn } from "../support/stand-in.ts";
import { defineCustomerTool } from "./tool.ts";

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

export function createSupportAgent({ random }: World) {
  const crm = new StandIn({ medianMs: 240, unavailableRate: 0.04, hangRate: 0.01 }, random);
  const tools = createRegistry([defineCustomerTool(crm)]);
  const ask = (lookup: Lookup, asker: Asker, onOutput?: (output: ModelOutput) => void) =>
    converse({
      name: "support_agent",
      input: `Show me the last ${lookup.orderLimit} orders of customer ${lookup.customerId}.`,
      ...asker,
      script: lookUp(lookup, onOutput),
      tools,
      random,
    });
  return { ask };
}

function lookUp(lookup: Lookup, onOutput?: (output: ModelOutput) => void): Script {
  return (outputs) => {
    const latest = outputs.at(-1);
    if (latest) onOutput?.(latest);
    if (!latest || latest.status === "invalid") {
      return {
        tool: "lookup_customer",
        arguments: JSON.stringify(outputs.reduce(corrected, lookup)),
      };
    }
    if (latest.status === "empty") return { text: "There is no customer with that id." };
    const customer = CUSTOMER.safeParse(latest.data).data;
    if (!customer) return { text: "I could not reach the customer records, so I cannot say." };
    const { customerId, plan, orders } = customer;
    return { text: `${customerId} is on the ${plan} plan. Recent orders found: ${orders.length}.` };
  };
}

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
