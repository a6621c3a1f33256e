import type { Tier } from "../chain/tier.ts";
import { toCanonicalJson } from "../json.ts";
import type { Answer } from "../tool/answer.ts";
import type { ItemKey, Items } from "../tool/definition.ts";
import type { Gain, Gathered, Gatherer } from "./gatherer.ts";

/** What one answer gave for one key. */
interface Found {
  tier: Tier;
  answer: Answer<unknown>;
  rows: unknown[];
  asOfMs: number | undefined;
}

/** Merges a call's answers key by key. The earlier tier wins; keys nobody asked for are dropped. */
export class ItemMerge implements Gatherer {
  readonly #input: unknown;
  readonly #items: Items<unknown, unknown>;
  /** By the key as text, so that 7 and "7" are one item. */
  readonly #wanted: Map<string, ItemKey>;
  readonly #found = new Map<string, Found>();
  #latest: { tier: Tier; answer: Answer<unknown> } | undefined;

  constructor(input: unknown, items: Items<unknown, unknown>) {
    this.#input = input;
    this.#items = items;
    this.#wanted = wantedKeys(items, input);
  }

  inputFor(tier: Tier): unknown {
    if (!tier.policy.supplement || this.#found.size === 0) return this.#input;
    return this.#items.narrow?.(this.#input, this.missing()) ?? this.#input;
  }

  add(
    tier: Tier,
    input: unknown,
    answer: Answer<unknown>,
    oldestAllowedMs: number,
  ): Gain | undefined {
    const given = new Map<string, Found>();
    let sawExpired = false;
    for (const [key, { rows, asOfMs }] of groupByKey(this.#items, answer)) {
      if (!this.#wanted.has(key)) continue;
      if (asOfMs !== undefined && asOfMs < oldestAllowedMs) sawExpired = true;
      else given.set(key, { tier, answer, rows, asOfMs });
    }
    if (sawExpired && given.size === 0) return undefined;

    const asked = input === this.#input ? this.#wanted : wantedKeys(this.#items, input);
    let answered = 0;
    for (const [key, found] of given) {
      if (asked.has(key)) answered++;
      const kept = this.#found.get(key);
      if (!kept || tier.index < kept.tier.index) this.#found.set(key, found);
      else if (tier === kept.tier && kept.answer.continuation !== undefined) addPage(kept, found);
    }
    this.#latest = { tier, answer };
    return { own: share(answered, asked.size), whole: share(this.#found.size, this.#wanted.size) };
  }

  best(): Gathered | undefined {
    if (!this.#latest) return undefined;
    const sources: NonNullable<Gathered["sources"]> = [];
    const data: unknown[] = [];
    let earliest: Tier | undefined;
    let asOfMs: number | undefined;
    let weakGrounding: Gathered["weakGrounding"];
    for (const [text, key] of this.#wanted) {
      const found = this.#found.get(text);
      if (!found) continue;
      for (const row of found.rows) data.push(row);
      sources.push({ key, tier: found.tier, rows: found.rows, asOfMs: found.asOfMs });
      if (!earliest || found.tier.index < earliest.index) earliest = found.tier;
      asOfMs = older(asOfMs, found.asOfMs);
      weakGrounding ??= found.answer.weakGrounding;
    }
    const completeness = share(this.#found.size, this.#wanted.size);
    return {
      data,
      completeness,
      servedBy: earliest ?? this.#latest.tier,
      tiers: [...new Set(sources.map(({ tier }) => tier.index))],
      asOfMs,
      continuation: this.#latest.answer.continuation,
      weakGrounding,
      sources,
    };
  }

  missing(): ItemKey[] {
    const missing: ItemKey[] = [];
    for (const [text, key] of this.#wanted) if (!this.#found.has(text)) missing.push(key);
    return missing;
  }
}

export function wantedKeys(items: Items<unknown, unknown>, input: unknown): Map<string, ItemKey> {
  const keys = new Map<string, ItemKey>();
  for (const key of items.wanted(input)) keys.set(String(key), key);
  return keys;
}

/** A key may have several rows, such as the offers for one product. Exact repeats are dropped. */
export function groupByKey(items: Items<unknown, unknown>, { data, asOfMs }: Answer<unknown>) {
  if (!Array.isArray(data)) throw new TypeError("A tool with `items` must return an array.");
  const groups = new Map<string, { rows: unknown[]; asOfMs: number | undefined }>();
  data.forEach((row: unknown, index) => {
    // Batch APIs mark a miss with null.
    if (row === null || row === undefined) return;
    const key = String(items.keyOf(row));
    const rowAsOfMs = typeof asOfMs === "object" ? asOfMs[index] : asOfMs;
    const group = groups.get(key) ?? { rows: [], asOfMs: rowAsOfMs };
    group.rows.push(row);
    group.asOfMs = older(group.asOfMs, rowAsOfMs);
    groups.set(key, group);
  });
  for (const group of groups.values()) group.rows = distinct(group.rows);
  return groups;
}

function addPage(kept: Found, page: Found): void {
  kept.rows = distinct([...kept.rows, ...page.rows]);
  kept.asOfMs = older(kept.asOfMs, page.asOfMs);
}

function distinct(rows: unknown[]): unknown[] {
  if (rows.length === 1) return rows;
  return [...new Map(rows.map((row) => [toCanonicalJson(row), row])).values()];
}

function older(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : Math.min(a, b);
}

function share(part: number, whole: number): number {
  return whole === 0 ? 1 : part / whole;
}
