import type { Queries } from "@belay/store/views";

export function getQueries(): Queries {
  if (!globalThis.belayQueries) {
    throw new Error("The pages have no store. Start them with `belay serve`, not `next start`.");
  }
  return globalThis.belayQueries;
}
