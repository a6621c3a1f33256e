import { SettingsCheck } from "../chain/settings-check.ts";
import { isRecord } from "../json.ts";
import type { CachedTool, CacheStrategy, CacheTier, Strategy } from "../tool/definition.ts";
import { cacheItems, cacheWhole } from "./cache-tiers.ts";
import { type CacheStore, MemoryStore } from "./memory-store.ts";
import { Shelf } from "./shelf.ts";
import { NotPlainDataError } from "./snapshot.ts";
import { StallGuard } from "./stall-guard.ts";

type Placement =
  "timeoutMs" | "reserveMs" | "supplement" | "minCompleteness" | "when" | "dependsOn";

export interface LastGoodOptions<Input, Context>
  extends Pick<Strategy<Input, never, Context>, Placement> {
  /**
   * Who may be served an entry. `"shared"` is everyone, and suits only public data. A function
   * names the owner, such as the tenant in the call's `context`.
   */
  scope: "shared" | ((input: Input, call: { context: Context }) => string | number);
  /** "cache" by default. */
  name?: string;
  /** 24 hours by default. */
  maxAgeMs?: number;
  /** A Keyv instance or the like. By default, entries are kept in this process. */
  store?: CacheStore;
  /** Bounds the default store. 10,000 by default; with `items`, each item is an entry. */
  maxEntries?: number;
}

const DAY_MS = 86_400_000;
/** So that a store which hangs does not hold a call for the rest of its budget. */
const STORE_TIMEOUT_MS = 1000;
const check = new SettingsCheck("lastGood");

/** A strategy that serves what the other strategies last answered, marked with its true age. */
export function lastGood<Input, Context = unknown>(
  options: LastGoodOptions<Input, Context>,
): CacheStrategy<Input, Context>;
export function lastGood(
  options: LastGoodOptions<unknown, unknown>,
): CacheStrategy<unknown, unknown> {
  const {
    scope,
    name = "cache",
    maxAgeMs = DAY_MS,
    maxEntries = 10_000,
    store: given,
    ...placement
  } = options ?? {};
  check.that(
    scope === "shared" || typeof scope === "function",
    'scope must be "shared" for public data, or a function that names whose data it is',
  );
  check.count("maxEntries", maxEntries);
  check.number("maxAgeMs", maxAgeMs, 1, Number.MAX_SAFE_INTEGER);
  check.that(
    !given || [given.get, given.set, given.delete].every((method) => typeof method === "function"),
    "store needs the methods get, set and delete",
  );
  const store = given ? new StallGuard(given) : new MemoryStore(maxEntries);

  function open(tool: CachedTool) {
    const shelfFor = (input: unknown, context: unknown) => {
      const owner = scope === "shared" ? null : ownerOf(scope(input, { context }));
      return new Shelf(store, [tool.name, tool.version, owner], maxAgeMs);
    };
    const { run, warm } = tool.items ? cacheItems(shelfFor, tool.items) : cacheWhole(shelfFor);
    return {
      ...placement,
      name,
      timeoutMs: placement.timeoutMs ?? (given ? STORE_TIMEOUT_MS : undefined),
      onEmpty: "next" as const,
      retry: { attempts: 1 },
      run,
      warm: warnOnce(tool.name, warm),
    };
  }
  return Object.assign(open, { isCache: true as const });
}

/** A scope that comes out empty would put every user without one on the same shelf. */
function ownerOf(scope: unknown): string {
  const isName = (typeof scope === "string" && scope.trim() !== "") || Number.isFinite(scope);
  if (isName) return String(scope);
  // An object may be the whole context, whose credentials no span may record.
  const given = isRecord(scope) ? "an object" : `"${String(scope)}"`;
  throw new TypeError(`lastGood: the scope function must return a name or an id, not ${given}.`);
}

/** No call waits for warming, so data that can never be kept would go unnoticed until an outage. */
function warnOnce(toolName: string, warm: CacheTier["warm"]): CacheTier["warm"] {
  let hasWarned = false;
  return (input, context, answer) =>
    warm(input, context, answer).catch((error: unknown) => {
      if (hasWarned || !(error instanceof NotPlainDataError)) return;
      hasWarned = true;
      console.warn(`Belay: lastGood cannot keep an answer of "${toolName}": ${error.message}.`);
    });
}
