import { href, type Search } from "./href.ts";

/** A browser would resolve "." and "..", even escaped, so they get a tilde that the server removes. */
export const segmentOf = (name: string) => encodeURIComponent(name.replace(/^~*\.\.?$/, "~$&"));

export const toolHref = (name: string, search: Search) => href(`/tools/${segmentOf(name)}`, search);

export const agentHref = (name: string, search: Search) =>
  href(`/agents/${segmentOf(name)}`, search);
