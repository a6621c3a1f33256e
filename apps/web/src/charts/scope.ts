import { timelineParams } from "@belay/server/params";
import { chooseRange, closeRange, defaultPreset, type Extent } from "../range/choose-range.ts";
import { RANGE_KEYS } from "../range/presets.ts";
import type { PageContext } from "../shell/project-page.tsx";
import type { Search } from "../url/href.ts";
import { parseParams } from "../url/parse.ts";

const MINUTE_MS = 60_000;

export const SCOPE_KEYS = [...RANGE_KEYS, "environment", "release"];

export type Scope = ReturnType<typeof scopeOf>;

/** The part of a scope that a client component needs, and can be sent. */
export type ScopeLinks = ReturnType<typeof linksOf>;

export const linksOf = ({ list, page }: Scope) => ({ list, page });

/** The range and labels that a page of charts covers. `subject` is its agent or tool. */
export function scopeOf({ search, time }: PageContext, extent: Extent, subject: Search = {}) {
  const now = Date.now();
  const range = chooseRange(search, defaultPreset(extent, now), now);
  const closed = closeRange(range, extent, now);
  // Snapped here, so that the period before ends exactly where this one begins.
  const fromMs = Math.floor(closed.from.getTime() / MINUTE_MS) * MINUTE_MS;
  const toMs = Math.ceil(closed.to.getTime() / MINUTE_MS) * MINUTE_MS;
  const { project, agent, environment, release, toolVersion } = search;
  const labels = { project, agent, environment, release };

  /** A list gets the range as fixed times, so that it has not moved on when a link is followed. */
  const list: Search = {
    ...labels,
    toolVersion,
    ...subject,
    from: new Date(fromMs).toISOString(),
    to: new Date(toMs).toISOString(),
  };
  const query = parseParams(timelineParams, { ...list, timeZone: time.timeZone });
  // Against the first few minutes of a project, everything has grown a thousandfold.
  const hasHistory = extent.first <= fromMs - (toMs - fromMs) / 2;
  return {
    range,
    query,
    before: hasHistory
      ? { ...query, from: new Date(2 * fromMs - toMs), to: query.from }
      : undefined,
    list,
    /** What a link to another page of charts keeps. */
    page: {
      ...labels,
      agent: list.agent,
      range: search.range,
      from: search.from,
      to: search.to,
    } satisfies Search,
  };
}
