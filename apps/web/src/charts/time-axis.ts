import type { Period } from "@belay/store/views";
import type { TimeFormat } from "../format/times.ts";
import type { Axis } from "./plot-data.ts";

const MAX_TICKS = 7;
/** The share of the width at either end in which a label would overhang the plot. */
const MARGIN = 0.03;

export function timeAxis(periods: readonly Period[], time: TimeFormat): Axis {
  const spanMs = Date.parse(periods.at(-1)?.to ?? "") - Date.parse(periods[0]?.from ?? "");
  // A tick stands where the label changes.
  const labels = periods.map(({ from }) => time.tick(from, spanMs));
  const changes = labels
    .map((label, at) => ({ at, label }))
    .filter(({ at, label }) => label !== labels[at - 1])
    .filter(({ at }) => Math.abs(at / periods.length - 0.5) < 0.5 - MARGIN);
  const stride = Math.ceil(changes.length / MAX_TICKS);
  // Among times of day, the ticks are counted from midnight, whose label is the date.
  const midnight = Math.max(
    0,
    changes.findIndex(({ label }) => !label.includes(":")),
  );
  const spaced = changes.filter((_, index) => (index - midnight) % stride === 0);
  return {
    isTime: true,
    columns: periods.map(({ from, to }) => ({
      title: time.period(from, to),
      filter: { from, to },
    })),
    ticks: spaced.length > 0 ? spaced : [{ at: periods.length / 2, label: labels[0] ?? "" }],
  };
}
