import type { FilterOptions } from "@belay/store/views";
import { useEffect, useState } from "react";
import { href } from "../url/href.ts";

export type Names = Pick<FilterOptions, "agents" | "tools">;

/** The project's agents and tools, once they have come. The palette works without them. */
export function useNames(project: string): Names | undefined {
  const [names, setNames] = useState<Names>();
  useEffect(() => {
    const closed = new AbortController();
    fetch(href("/api/v1/filter-options", { project }), { signal: closed.signal })
      .then((response) => (response.ok ? response.json() : undefined))
      .then(setNames, () => undefined);
    return () => closed.abort();
  }, [project]);
  return names;
}
