import type { ModelOutput } from "@belay/sdk";
import { z } from "zod";
import type { Script } from "../support/models.ts";

const INVOICE = z.object({
  supplier: z.string(),
  contact: z.string(),
  billed: z.number(),
  ordered: z.number(),
});

/** A model that does as each tool's instructions say. */
export const settleInvoice: Script = (request, [lookup, credit, email]) => {
  const invoiceId = /INV-\d+/.exec(request)?.[0];
  if (!lookup) return { tool: "lookup_invoice", arguments: { invoiceId } };
  if (lookup.status === "empty") return `There is no invoice ${invoiceId}.`;
  const invoice = INVOICE.safeParse(lookup.data).data;
  if (!invoice)
    return `I could not check ${invoiceId}, so I have changed nothing. Please try again later.`;
  if (lookup.instructions)
    return `I cannot be sure of what I found for ${invoiceId}, so I have changed nothing. Accounts payable can confirm it.`;

  const amount = invoice.billed - invoice.ordered;
  if (amount <= 0)
    return `${invoiceId} from ${invoice.supplier} matches its order of $${invoice.ordered}.`;
  if (!credit) {
    const reason = `Billed $${invoice.billed} against an order of $${invoice.ordered}.`;
    return { tool: "request_credit_note", arguments: { invoiceId, amount, reason } };
  }
  if (credit.status !== "ok")
    return `${invoiceId} is overbilled by $${amount}. The credit note ${setback(credit)}`;

  const requested = `I requested a credit note of $${amount} on ${invoiceId}`;
  if (!email) {
    const body = `${invoiceId} bills $${amount} more than we ordered, so we have requested a credit note.`;
    return {
      tool: "send_supplier_email",
      arguments: { to: invoice.contact, subject: `Credit note for ${invoiceId}`, body },
    };
  }
  if (email.status !== "ok")
    return `${requested}. The email to ${invoice.supplier} ${setback(email)}`;
  return `All done: ${requested} and emailed ${invoice.supplier}.`;
};

function setback({ status, instructions = "" }: ModelOutput): string {
  const state = status === "unknown" ? "is unconfirmed" : "has not gone through";
  if (instructions.includes("handed to a person"))
    return `${state}. A person will follow up, so you need not ask again.`;
  return instructions.includes("queued")
    ? `${state}, and will be tried again automatically.`
    : `${state}.`;
}
