import { randomInt } from "node:crypto";

/** About how many neighbouring rows are indexed as one stretch: see `indexTextStep`. */
const STRETCH = 4096;
/** Odd, so that no two places get one number, and near the golden section, which spreads them. */
const STRIDE = 2531;
const STRETCHES = 2 ** 31 / STRETCH - 1;

/** A random start keeps the numbers of processes apart. */
let count = randomInt(STRETCHES * STRETCH);

/** A positive int4 that no trace is likely to have had. It rises by stretches, shuffled in each. */
export function newIncarnation(): number {
  count = (count + 1) % (STRETCHES * STRETCH);
  const place = count % STRETCH;
  return STRETCH + count - place + ((place * STRIDE) % STRETCH);
}
