import type { Chain } from "../chain/chain.ts";
import { runtime } from "../runtime.ts";
import { shared } from "../shared.ts";
import { startUpkeep } from "../upkeep.ts";
import type { Endpoint } from "./endpoint.ts";
import { post } from "./outbox.ts";

/** By hash, since a tool may be defined anew for each request. */
const announced = shared("announced", () => new WeakMap<Endpoint, Set<string>>());

/** Sends a tool's policy to the server, once. */
export function announce({ policyHash, document }: Chain): void {
  if (!runtime.server) return;
  const hashes = announced.get(runtime.server) ?? new Set();
  if (hashes.has(policyHash)) return;
  announced.set(runtime.server, hashes.add(policyHash));
  post({ method: "PUT", path: `/policies/${policyHash}`, body: document });
  startUpkeep();
}
