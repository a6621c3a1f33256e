import { type Packed, pack } from "../data/packed.ts";
import type { TimeFormat } from "../format/times.ts";

/**
 * The tables of lists are client components, because rows are far less to send than their elements.
 * Only the server writes times, so each row brings its own.
 */
export type Dated<Row> = Row & { startedAt: string; startedText: string };

export function dated<Row extends { startedAt: string }>(
  rows: readonly Row[],
  time: TimeFormat,
): Packed<Dated<Row>[]> {
  return pack(rows.map((row) => ({ ...row, startedText: time.moment(row.startedAt) })));
}
