/** Where, in a series of shares, the rate is different. */
import { minus, NOTHING, plus, rateOf, type Share, separation, totalOf } from "./share.ts";

/** Indexes into a series. The start is included and the end is not. */
export interface Stretch {
  start: number;
  end: number;
}

/** The stretch with the most bad trials beyond what `rate` allows (Kadane's algorithm). */
export function worstStretch(series: readonly Share[], rate: number): Stretch | undefined {
  let worst: Stretch | undefined;
  let [most, excess, start] = [0, 0, 0];
  series.forEach(({ bad, of }, index) => {
    if (excess <= 0) [excess, start] = [0, index];
    excess += bad - rate * of;
    if (excess > most) [most, worst] = [excess, { start, end: index + 1 }];
  });
  return worst;
}

/** In variances of one trial: what a start of its own, and then an end, must add to the fit. */
const PRICE_OF_START = 8;
const PRICE_OF_END = 20;

/**
 * The stretch that differs most from the rest in the direction of `sign`, by least squares. It is
 * from `boundary` to the end unless the series clearly says otherwise.
 */
export function changedStretch(series: readonly Share[], boundary: number, sign: number): Stretch {
  const total = totalOf(series);
  const variance = rateOf(total) * (1 - rateOf(total));
  const fitOf = (inside: Share) => {
    const outside = minus(total, inside);
    return sign * (rateOf(inside) - rateOf(outside)) > 0 ? separation(inside, outside) : 0;
  };
  const whole = { start: boundary, end: series.length };
  const wholeFit = fitOf(totalOf(series.slice(boundary)));
  // A steady change of completeness varies far less than a coin does.
  const unit = Math.min(variance, wholeFit / (2 * PRICE_OF_START));
  let best = { stretch: whole, fit: wholeFit };
  series.forEach((first, start) => {
    if (first.of === 0) return;
    let inside = NOTHING;
    for (let end = start + 1; end <= series.length; end++) {
      inside = plus(inside, series[end - 1] ?? NOTHING);
      if (end <= boundary) continue;
      const price = PRICE_OF_START * unit + (end < series.length ? PRICE_OF_END * variance : 0);
      const fit = fitOf(inside) - price;
      if (fit > best.fit) best = { stretch: { start, end }, fit };
    }
  });
  return best.stretch;
}
