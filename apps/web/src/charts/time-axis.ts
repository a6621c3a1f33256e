import type { Period } from "@belay/store/views";
import type { TimeFormat } from "../format/times.ts";
import type { Axis } from "./plot-data.ts";

const MAX_TICKS = 7;
const ROUND_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 240, 360, 720];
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
  const round =
    ROUND_MINUTES.map((step) => changes.filter(({ label }) => minuteOf(label) % step === 0)).find(
      ({ length }) => length > 1 && length <= MAX_TICKS,
    ) ?? changes;
  const stride = Math.ceil(round.length / MAX_TICKS);
  const spaced = round.filter((_, index) => index % stride === 0);
  return {
    isTime: true,
    columns: periods.map(({ from, to }) => ({
      title: time.period(from, to),
      filter: { from, to },
    })),
    ticks: spaced.length > 0 ? spaced : [{ at: periods.length / 2, label: labels[0] ?? "" }],
  };
}

/** Of the day. A date stands for its midnight. */
function minuteOf(label: string): number {
  const [, hours = 0, minutes = 0] = /^(\d\d):(\d\d)$/.exec(label) ?? [];
  return 60 * Number(hours) + Number(minutes);
}
