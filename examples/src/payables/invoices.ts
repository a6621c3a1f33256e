export interface Invoice {
  id: string;
  supplier: string;
  contact: string;
  /** What the supplier billed, and what the purchase order allowed. */
  billed: number;
  ordered: number;
}

const SUPPLIERS = ["freight", "packaging", "cleaning", "printing", "hardware", "catering"];
const FIRST_NUMBER = 30_000;
const OVERBILLED_COUNT = 20_000;

export function overbilledInvoice(serial: number): string {
  return `INV-${FIRST_NUMBER + 3 * (serial % OVERBILLED_COUNT)}`;
}

export function correctInvoice(serial: number): string {
  return `INV-${FIRST_NUMBER + 3 * (serial % OVERBILLED_COUNT) + 1}`;
}

/** Made up from its number. Every third one bills more than was ordered. */
export function findInvoice(id: string): Invoice {
  const number = Number(id.slice("INV-".length));
  if (number < FIRST_NUMBER) throw new Response(null, { status: 404 });
  const trade = SUPPLIERS[Math.floor(number / 3) % SUPPLIERS.length];
  const ordered = 400 + ((number * 37) % 180) * 20;
  return {
    id,
    supplier: `the ${trade} supplier`,
    contact: `billing@${trade}.example`,
    billed: number % 3 === 0 ? ordered + 15 * (1 + (number % 17)) : ordered,
    ordered,
  };
}
