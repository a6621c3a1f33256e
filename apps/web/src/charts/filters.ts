/** What narrows a list to the things behind a figure. */
import { FAILURE_MODES } from "@belay/sdk/conventions";
import type { AgentFigures } from "@belay/store/views";
import { href, type Search } from "../url/href.ts";

export const FAILURE_KINDS = [...FAILURE_MODES, "unclassified"] as const;

export const FAILED_OR_UNKNOWN = { outcome: "failed,unknown" };

export const slowerThan = (ms: number | null) => ({ minMs: ms?.toString() });

export type ListLink = (filter?: Search) => string;

export const listLink =
  (path: string, search: Search): ListLink =>
  (filter) =>
    href(path, { ...search, ...filter });

/** An agent that only runs inside others leads no trace, so its list is of those it took part in. */
export const tracesOf = ({ name, traces }: Pick<AgentFigures, "name" | "traces">): Search =>
  traces > 0 ? { agent: name } : { agent: undefined, withAgent: name };
