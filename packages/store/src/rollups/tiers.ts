export const MS_PER_MINUTE = 60_000;
export const MINUTES_PER_DAY = 1440;

/** Widths in minutes, coarsest first. Every time zone's hours begin on a quarter hour. */
export const TIERS = [MINUTES_PER_DAY, 60, 15, 1];

/** Minutes since the epoch. The start is included and the end is not. */
export interface MinuteRange {
  from: number;
  to: number;
}

/** A run of whole buckets of one tier. */
export interface Piece extends MinuteRange {
  tier: number;
}

export const minuteOf = (ms: number) => Math.floor(ms / MS_PER_MINUTE);
export const dayOf = (minute: number) => Math.floor(minute / MINUTES_PER_DAY);
export const midnightOf = (day: number) => new Date(day * MINUTES_PER_DAY * MS_PER_MINUTE);
export const bucketStart = (minute: number, width: number) => Math.floor(minute / width) * width;

/** The fewest buckets that make up each of `ranges`, with neighbours of one tier joined. */
export function piecesOf(ranges: readonly MinuteRange[]): Piece[] {
  const pieces: Piece[] = [];
  for (const piece of ranges.flatMap(({ from, to }) => cover(from, to, TIERS))) {
    const last = pieces.at(-1);
    if (last?.tier === piece.tier && last.to === piece.from) last.to = piece.to;
    else pieces.push(piece);
  }
  return pieces;
}

function cover(from: number, to: number, [tier, ...finer]: readonly number[]): Piece[] {
  if (from >= to || tier === undefined) return [];
  const inner = { tier, from: Math.ceil(from / tier) * tier, to: bucketStart(to, tier) };
  if (inner.from >= inner.to) return cover(from, to, finer);
  return [...cover(from, inner.from, finer), inner, ...cover(inner.to, to, finer)];
}
