import { defineAgent, runAgent } from "@belay/sdk";
import type { Asker, World } from "../support/example.ts";
import { createModels } from "../support/models.ts";
import { settleInvoice } from "./script.ts";
import { createPayablesServices } from "./services.ts";
import { definePayablesTools } from "./tools.ts";

export function createPayablesAgent(world: World) {
  const services = createPayablesServices(world);
  const tools = definePayablesTools(services);
  const { providers, models } = createModels(settleInvoice, world);
  const agent = defineAgent({
    name: "payables_agent",
    instructions:
      "Check invoices against their orders. For an overcharge, request a credit note and email the supplier.",
    models,
    tools,
    onFailure: { failed: "handoff", budget_exceeded: "handoff" },
    handoffQueue: "accounts-payable",
  });
  const ask = (invoiceId: string, asker: Asker) =>
    runAgent(agent, {
      input: `Check ${invoiceId} against its order, and claim back any overcharge.`,
      ...asker,
    });
  return { services, providers, tools, ask };
}

export type PayablesAgent = ReturnType<typeof createPayablesAgent>;
