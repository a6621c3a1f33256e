export class InvalidCursorError extends Error {
  override readonly name = "InvalidCursorError";

  constructor() {
    super("The cursor is not one that this list gave out. Start again from the first page.");
  }
}

/** A row's place in its list. Only a call has a span id. */
export interface Place {
  startedAt: Date;
  traceId: string;
  spanId?: string;
}

const CURSOR = /^(\d{1,14})-([0-9a-f]{32})(?:-([0-9a-f]{16}))?$/;

/** PostgreSQL writes a UUID with dashes. */
export const hexOf = (uuid: string) => uuid.replaceAll("-", "");

export function cursorAfter({ startedAt, traceId, spanId }: Place): string {
  return `${startedAt.getTime()}-${hexOf(traceId)}${spanId ? `-${spanId}` : ""}`;
}

export function parseCursor(cursor: string, hasSpanId: boolean): Place {
  const [, ms, traceId, spanId] = CURSOR.exec(cursor) ?? [];
  if (!ms || !traceId || hasSpanId !== Boolean(spanId)) throw new InvalidCursorError();
  return { startedAt: new Date(Number(ms)), traceId, spanId };
}
