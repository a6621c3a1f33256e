import type { Tier } from "../chain/tier.ts";
import { toCanonicalJson } from "../json.ts";
import { type Answer, older } from "../tool/answer.ts";
import type { ItemKey, Items } from "../tool/definition.ts";
import type { Gain, Gathered, Gatherer, Source } from "./gatherer.ts";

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
  /** Tiers that give a key several rows and have more pages, so any of their keys may lack some. */
  readonly #unfinished = new Set<Tier>();
  #latest: { tier: Tier; answer: Answer<unknown> } | undefined;

  constructor(input: unknown, items: Items<unknown, unknown>) {
    this.#input = input;
    this.#items = items;
    this.#wanted = wantedKeys(items, input);
  }

  inputFor(tier: Tier): unknown {
    if (!tier.policy.supplement || this.#found.size === 0) return this.#input;
    const open = this.#keysWhere((found) => !found || this.#unfinished.has(found.tier));
    return this.#items.narrow?.(this.#input, open) ?? this.#input;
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
    const hasMore = answer.continuation !== undefined;
    let answered = 0;
    for (const [key, found] of given) {
      if (asked.has(key)) answered++;
      const kept = this.#found.get(key);
      if (!kept || tier.index < kept.tier.index) this.#found.set(key, found);
      else if (tier === kept.tier && kept.answer.continuation !== undefined) addPage(kept, found);
      else if (!hasMore && this.#unfinished.has(kept.tier)) this.#found.set(key, found);
    }
    if (hasMore && this.#hasSeveralRowsForAKey(tier)) this.#unfinished.add(tier);
    else this.#unfinished.delete(tier);
    this.#latest = { tier, answer };
    return { own: share(answered, asked.size), whole: this.#completeness() };
  }

  awaitsRowsFrom(tier: Tier): boolean {
    return this.#unfinished.has(tier);
  }

  best(): Gathered | undefined {
    if (!this.#latest) return undefined;
    const sources: Source[] = [];
    const data: unknown[] = [];
    let earliest: Tier | undefined;
    let asOfMs: number | undefined;
    let weakGrounding: Gathered["weakGrounding"];
    for (const [text, key] of this.#wanted) {
      const found = this.#found.get(text);
      if (!found) continue;
      for (const row of found.rows) data.push(row);
      const { tier, rows } = found;
      const mayLackRows = this.#unfinished.has(tier);
      sources.push({ key, tier, rows, asOfMs: found.asOfMs, mayLackRows });
      if (!earliest || found.tier.index < earliest.index) earliest = found.tier;
      asOfMs = older(asOfMs, found.asOfMs);
      weakGrounding ??= found.answer.weakGrounding;
    }
    return {
      data,
      completeness: this.#completeness(),
      servedBy: earliest ?? this.#latest.tier,
      tiers: [...new Set(sources.map(({ tier }) => tier.index))],
      asOfMs,
      continuation: this.#latest.answer.continuation,
      weakGrounding,
      sources,
    };
  }

  missing(): ItemKey[] {
    return this.#keysWhere((found) => !found);
  }

  #keysWhere(test: (found: Found | undefined) => boolean): ItemKey[] {
    const keys: ItemKey[] = [];
    for (const [text, key] of this.#wanted) if (test(this.#found.get(text))) keys.push(key);
    return keys;
  }

  #hasSeveralRowsForAKey(tier: Tier): boolean {
    return [...this.#found.values()].some((found) => found.tier === tier && found.rows.length > 1);
  }

  /** Where the pages broke off, one key counts as half. */
  #completeness(): number {
    const brokeOff =
      this.#unfinished.size > 0 &&
      [...this.#found.values()].some(({ tier }) => this.#unfinished.has(tier));
    return share(this.#found.size - (brokeOff ? 0.5 : 0), this.#wanted.size);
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

function share(part: number, whole: number): number {
  return whole === 0 ? 1 : part / whole;
}
