import { InvalidCursorError } from "../queries/cursor.ts";

export const DEFAULT_LIMIT = 50;

/** A place in a list that is ordered by a time and then by id. */
interface Place {
  ms: number;
  id: string;
}

const CURSOR = /^(\d{1,15}(?:\.\d+)?)_([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/;

export function placeOf(cursor: string): Place {
  const [, ms, id] = CURSOR.exec(cursor) ?? [];
  if (!ms || !id) throw new InvalidCursorError();
  return { ms: Number(ms), id };
}

/** `rows` were asked for with one to spare, which shows whether there is another page. */
export function pageOf<Row>(rows: Row[], limit: number, place: (row: Row) => Place) {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const next = last && place(last);
  return { rows: rows.slice(0, limit), nextCursor: next ? `${next.ms}_${next.id}` : null };
}
