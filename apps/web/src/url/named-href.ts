import { segmentOf } from "@belay/insights/segment";
import { href, type Search } from "./href.ts";

export const toolHref = (name: string, search: Search) => href(`/tools/${segmentOf(name)}`, search);

export const agentHref = (name: string, search: Search) =>
  href(`/agents/${segmentOf(name)}`, search);
