/** Items that were left out, in their place. */
export interface Gap {
  omitted: number;
}

/** A long list as its two ends and its first notable items. A `pinned` one is always kept. */
export function abridge<Item>(
  items: readonly Item[],
  limit: number,
  { notable, pinned }: Record<"notable" | "pinned", (item: Item) => boolean>,
): (Gap | { item: Item })[] {
  if (items.length <= limit) return items.map((item) => ({ item }));
  const third = Math.max(Math.floor(limit / 3), 1);
  const kept = new Set(items.filter(notable).slice(0, third));
  const entries: (Gap | { item: Item })[] = [];
  items.forEach((item, index) => {
    const last = entries.at(-1);
    const isAtEnd = index < third || index >= items.length - third;
    if (isAtEnd || kept.has(item) || pinned(item)) entries.push({ item });
    else if (last && "omitted" in last) last.omitted++;
    else entries.push({ omitted: 1 });
  });
  return entries;
}
