import { defineTool } from "@belay/sdk";
import { z } from "zod";
import { findInvoice } from "./invoices.ts";
import type { PayablesServices } from "./services.ts";

const invoiceId = z.string().regex(/^INV-\d{5}$/, "Expected INV- and five digits.");

export function definePayablesTools(services: PayablesServices) {
  const { ledger, portal, mailer } = services;

  const lookupInvoice = defineTool({
    name: "lookup_invoice",
    description: "An invoice's supplier, what it bills and what was ordered.",
    effect: "read",
    input: z.object({ invoiceId }),
    timeoutMs: 3000,
    retry: { baseDelayMs: 300 },
    onNotFound: "empty",
    onFailure: { timeout: "retry_once", error: "report_gap" },
    run: (input, { signal }) => ledger.answer(signal, () => findInvoice(input.invoiceId)),
  });

  const requestCreditNote = defineTool({
    name: "request_credit_note",
    description: "Asks the supplier's portal to credit part of an invoice.",
    effect: "write",
    input: z.object({ invoiceId, amount: z.number().positive(), reason: z.string() }),
    idempotent: false,
    // While one request for an invoice is in doubt, nobody's session can send another.
    identity: (input) => input.invoiceId,
    handoffQueue: "accounts-payable",
    onFailure: { error: "handoff", unknown: "handoff" },
    run: (input, { signal }) =>
      portal.answer(signal, () => services.createCreditNote(input.invoiceId, input.amount)),
  });

  const sendSupplierEmail = defineTool({
    name: "send_supplier_email",
    description: "Emails a supplier's billing contact.",
    effect: "write",
    input: z.object({ to: z.email(), subject: z.string(), body: z.string() }),
    idempotent: true,
    handoffQueue: "supplier-relations",
    onFailure: { error: "queue_retry", unknown: "queue_retry" },
    queueRetry: { delayMs: 1000, expiresAfterMs: 86_400_000 },
    run: ({ to }, { signal, idempotencyKey }) =>
      mailer.answer(signal, () => services.sendOnce(idempotencyKey, to)),
  });

  return [lookupInvoice, requestCreditNote, sendSupplierEmail];
}
