import type { World } from "../support/example.ts";
import { StandIn } from "../support/stand-in.ts";

export function createPayablesServices({ random }: World) {
  const sentKeys = new Set<string>();
  /** All that has changed in the two systems that are written to. */
  const changes: string[] = [];
  return {
    changes,
    ledger: new StandIn({ medianMs: 320, unavailableRate: 0.04, hangRate: 0.02 }, random),
    portal: new StandIn({ medianMs: 1100 }, random),
    mailer: new StandIn({ medianMs: 260, retryAfterS: 4 * 3600 }, random),
    /** The portal knows nothing of keys: two requests make two credit notes. */
    createCreditNote(invoiceId: string, amount: number) {
      changes.push(`credit note of $${amount} on ${invoiceId}`);
      return { creditNoteId: `CN-${invoiceId.slice("INV-".length)}` };
    },
    /** The mailer sends once for each key. */
    sendOnce(key: string, to: string) {
      if (!sentKeys.has(key)) changes.push(`email to ${to}`);
      sentKeys.add(key);
      return { accepted: true };
    },
  };
}

export type PayablesServices = ReturnType<typeof createPayablesServices>;
