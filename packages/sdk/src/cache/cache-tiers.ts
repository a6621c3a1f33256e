import { groupByKey, wantedKeys } from "../gather/item-merge.ts";
import { type Answer, empty, oldestMs, stale, weak } from "../tool/answer.ts";
import type { CacheTier, ItemKey, Items } from "../tool/definition.ts";
import type { Entry, Shelf } from "./shelf.ts";

type ShelfFor = (input: unknown, context: unknown) => Shelf;

export function cacheWhole(shelfFor: ShelfFor): CacheTier {
  return {
    async run(input, { context }) {
      const entry = await shelfFor(input, context).read(input);
      return entry ? grounded(stale(entry.data, { asOf: entry.asOfMs }), [entry]) : empty();
    },
    async warm(input, context, answer) {
      const shelf = shelfFor(input, context);
      if (answer.isEmpty) await shelf.remove(input, oldestMs(answer));
      else if ((answer.completeness ?? 1) === 1) {
        await shelf.write(input, answer, oldestMs(answer));
      }
    },
  };
}

/** Each item is filed under the input that asks for it alone, so other fields still tell entries apart. */
export function cacheItems(shelfFor: ShelfFor, items: Items<unknown, unknown>): CacheTier {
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
        if (!groups) return shelf.remove(only(input, key), oldestMs(answer));
        const group = groups.get(text);
        return (
          group && shelf.write(only(input, key), { ...answer, data: group.rows }, group.asOfMs)
        );
      });
      await Promise.all(writes);
    },
  };
}

function grounded(answer: Answer<unknown>, entries: Entry[]): Answer<unknown> {
  const grounding = entries.find((entry) => entry.weakGrounding)?.weakGrounding;
  return grounding ? weak(answer, grounding) : answer;
}
