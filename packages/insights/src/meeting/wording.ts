import { clockIn, formatMetric, nameOfMetric } from "../review/wording.ts";
import type { ActionItem, Meeting, Progress } from "./schema.ts";

export const VERDICTS: Record<Progress["verdict"], string> = {
  improved: "Improved",
  worsened: "Worse",
  unchanged: "Not moved",
  too_early: "Too early to tell",
  no_baseline: "Nothing to compare with",
};

/** Such as "failure rate of search: 10% when opened, 2% now". */
export function describeProgress(progress: Progress): string {
  const { name, metric, before, after } = progress;
  const figures = [
    ...(before === null ? [] : [`${formatMetric(metric, before)} when opened`]),
    after === null ? "no data since" : `${formatMetric(metric, after)} now`,
  ];
  return `${nameOfMetric(progress)} of ${name}: ${figures.join(", ")}`;
}

/** Where an item came from and how it ended, as seen from `week`. */
export function historyOf({ opened, closed }: ActionItem, week: string): string[] {
  const later = closed && closed.week !== week ? ` in ${closed.week}` : "";
  return [
    ...(opened.week === week ? [] : [`Carried over from ${opened.week}`]),
    ...(closed ? [`Closed by ${closed.by}${later}`] : []),
  ];
}

export function describeSnapshot(finalised: NonNullable<Meeting["finalised"]>, timeZone: string) {
  return `Version ${finalised.version}, finalised by ${finalised.by} on ${clockIn(timeZone)(finalised.at)}.`;
}
