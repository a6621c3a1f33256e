import { defineTool } from "@belay/sdk";
import { z } from "zod";
import type { World } from "../support/example.ts";
import { StandIn } from "../support/stand-in.ts";

export const LAST_CUSTOMER = 5000;

export function createCrm({ random }: World): StandIn {
  return new StandIn({ medianMs: 240, unavailableRate: 0.04, hangRate: 0.01 }, random);
}

export function defineCustomerTool(crm: StandIn) {
  return defineTool({
    name: "lookup_customer",
    description: "A customer's plan and latest orders.",
    effect: "read",
    input: z.object({
      customerId: z
        .string()
        .regex(/^CUS-\d{6}$/, "Expected CUS- and six digits, as in CUS-000042."),
      orderLimit: z.int().min(1).max(20).default(5),
    }),
    timeoutMs: 2500,
    retry: { baseDelayMs: 300, on: ["transient", "rate_limited", "timeout"] },
    onNotFound: "empty",
    onFailure: { timeout: "report_gap", error: "report_gap" },
    run: ({ customerId, orderLimit }, { signal }) =>
      crm.answer(signal, () => findCustomer(customerId, orderLimit)),
  });
}

function findCustomer(customerId: string, orderLimit: number) {
  const number = Number(customerId.slice("CUS-".length));
  if (number > LAST_CUSTOMER) throw new Response(null, { status: 404 });
  const orders = Array.from({ length: Math.min(orderLimit, 1 + (number % 7)) }, (_, index) => ({
    id: `ORD-${number * 10 + index}`,
    total: 20 + ((number * (index + 3)) % 180),
  }));
  return { customerId, plan: number % 5 === 0 ? "business" : "standard", orders };
}
