import { SettingsCheck } from "../chain/settings-check.ts";
import { groupByKey, wantedKeys } from "../gather/item-merge.ts";
import { runtime } from "../runtime.ts";
import { type Answer, empty, oldestMs, stale, weak } from "../tool/answer.ts";
import type { CacheStrategy, CacheTier, ItemKey, Items } from "../tool/definition.ts";
import { type CacheStore, MemoryStore } from "./memory-store.ts";
import { type Entry, Shelf } from "./shelf.ts";

type Placement =
  "timeoutMs" | "reserveMs" | "supplement" | "minCompleteness" | "when" | "dependsOn";

export interface LastGoodOptions<Input, Context>
  extends Pick<CacheStrategy<Input, Context>, Placement> {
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
  const store = given ?? new MemoryStore(maxEntries);

  return {
    ...placement,
    name,
    onEmpty: "next",
    retry: { attempts: 1 },
    open(tool) {
      const shelfFor = (input: unknown, context: unknown) => {
        const owner = scope === "shared" ? null : ownerOf(scope(input, { context }));
        return new Shelf(store, [tool.name, tool.version, owner], maxAgeMs);
      };
      return tool.items ? cacheItems(shelfFor, tool.items) : cacheWhole(shelfFor);
    },
  };
}

/** A scope that comes out empty would put every user without one on the same shelf. */
function ownerOf(scope: unknown): string {
  const isName = (typeof scope === "string" && scope !== "") || Number.isFinite(scope);
  check.that(
    isName,
    `the scope function must return a name or an id, not ${JSON.stringify(scope)}`,
  );
  return String(scope);
}

type ShelfFor = (input: unknown, context: unknown) => Shelf;

function cacheWhole(shelfFor: ShelfFor): CacheTier {
  return {
    async run(input, { context }) {
      const entry = await shelfFor(input, context).read(input);
      return entry ? grounded(stale(entry.data, { asOf: entry.asOfMs }), [entry]) : empty();
    },
    async warm(input, context, answer) {
      const shelf = shelfFor(input, context);
      if (answer.isEmpty) await shelf.remove(input);
      else if ((answer.completeness ?? 1) === 1)
        await keep(shelf, input, answer, answer.data, oldestMs(answer));
    },
  };
}

/** Each item is filed under the input that asks for it alone, so other fields still tell entries apart. */
function cacheItems(shelfFor: ShelfFor, items: Items<unknown, unknown>): CacheTier {
  const only = (input: unknown, key: ItemKey) => items.narrow?.(input, [key]);
  return {
    async run(input, { context }) {
      const shelf = shelfFor(input, context);
      const reads = [...wantedKeys(items, input).values()].map((key) =>
        shelf.read(only(input, key)),
      );
      const entries = (await Promise.all(reads)).filter((entry) => entry !== undefined);
      const rows = entries.flatMap(({ data, asOfMs }) =>
        [data].flat().map((row) => ({ row, asOfMs })),
      );
      if (rows.length === 0) return empty();
      const asOf = rows.map(({ asOfMs }) => asOfMs);
      return grounded(
        stale(
          rows.map(({ row }) => row),
          { asOf },
        ),
        entries,
      );
    },
    async warm(input, context, answer) {
      const shelf = shelfFor(input, context);
      const groups = answer.isEmpty ? undefined : groupByKey(items, answer);
      const writes = [...wantedKeys(items, input)].map(([text, key]) => {
        if (!groups) return shelf.remove(only(input, key));
        const group = groups.get(text);
        return group && keep(shelf, only(input, key), answer, group.rows, group.asOfMs);
      });
      await Promise.all(writes);
    },
  };
}

function keep(
  shelf: Shelf,
  input: unknown,
  answer: Answer<unknown>,
  data: unknown,
  staleMs: number | undefined,
) {
  const entry = {
    data,
    asOfMs: staleMs ?? runtime.clock.now(),
    weakGrounding: answer.weakGrounding,
  };
  return shelf.write(input, entry, staleMs !== undefined);
}

function grounded(answer: Answer<unknown>, entries: Entry[]): Answer<unknown> {
  const grounding = entries.find((entry) => entry.weakGrounding)?.weakGrounding;
  return grounding ? weak(answer, grounding) : answer;
}
