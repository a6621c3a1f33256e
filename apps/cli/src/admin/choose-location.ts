import { resolve } from "node:path";
import type { DatabaseLocation } from "@belay/store";

export function chooseLocation(data: string | undefined): DatabaseLocation {
  const url = process.env.DATABASE_URL?.trim();
  if (!url) return { dataDir: resolve(data ?? ".belay") };
  if (data === undefined) return { url };
  throw new Error("--data and DATABASE_URL name two databases. Leave one of them out.");
}
