import { seriesParams } from "@belay/server/params";
import type { ProjectView } from "@belay/store/views";
import { DAY_MS, type TimeFormat } from "../format/times.ts";
import type { Search } from "../url/href.ts";
import { BadParamsError, parseParams } from "../url/parse.ts";
import { PRESETS, type PresetKey } from "./presets.ts";

export interface ChosenRange {
  /** Absent when the URL gives `from` or `to`. */
  preset?: (typeof PRESETS)[number];
  from?: Date;
  to?: Date;
}

/** The starts of a project's first and last trace, in milliseconds. */
export interface Extent {
  first: number;
  last: number;
}

export function chooseRange(search: Search, fallback: PresetKey, now: number): ChosenRange {
  if (search.from || search.to) {
    const { from, to } = parseParams(seriesParams, { from: search.from, to: search.to });
    return { from, to };
  }
  const preset = PRESETS.find(({ key }) => key === (search.range ?? fallback));
  if (!preset) {
    throw new BadParamsError(`range: use one of ${PRESETS.map(({ key }) => key).join(", ")}`);
  }
  if (preset.ms === undefined) return { preset };
  return { preset, from: new Date(now - preset.ms), to: new Date(now) };
}

/** Undefined for a project without traces. */
export function extentOf(projects: readonly ProjectView[], name: string): Extent | undefined {
  const project = projects.find((candidate) => candidate.name === name);
  if (!project?.firstTraceAt || !project.lastTraceAt) return undefined;
  return { first: Date.parse(project.firstTraceAt), last: Date.parse(project.lastTraceAt) };
}

/** The last 14 days, unless the project has nothing in them: imported traces are often old. */
export function defaultPreset({ first, last }: Extent, now: number): PresetKey {
  return last < now - 14 * DAY_MS || first > now ? "all" : "14d";
}

/**
 * A chart needs two ends, so an open one is set by the project's data, with a day's margin: the
 * calls of a trace start later than the trace does.
 */
export function closeRange(range: ChosenRange, { first, last }: Extent, now: number) {
  const start = range.from?.getTime() ?? Math.min(first, range.to?.getTime() ?? first) - DAY_MS;
  const latest = Math.max(last, start);
  const end = latest < now ? Math.min(latest + DAY_MS, now) : latest + DAY_MS;
  return { from: new Date(start), to: range.to ?? new Date(end) };
}

export function describeRange({ preset, from, to }: ChosenRange, time: TimeFormat): string {
  if (preset) return preset.label;
  if (from && to) return time.period(from, to);
  return from ? `Since ${time.moment(from)}` : `Until ${time.moment(to ?? Date.now())}`;
}
