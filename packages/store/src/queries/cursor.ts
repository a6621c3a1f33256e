import type { TraceSummary } from "../views.ts";

export class InvalidCursorError extends Error {
  override readonly name = "InvalidCursorError";

  constructor() {
    super("The cursor is not one that this list gave out. Start again from the first page.");
  }
}

const CURSOR = /^(\d{1,14})-([0-9a-f]{32})$/;

export function cursorAfter({ startedAt, traceId }: TraceSummary): string {
  return `${Date.parse(startedAt)}-${traceId}`;
}

export function parseCursor(cursor: string): { startedAt: Date; traceId: string } {
  const [, ms, traceId] = CURSOR.exec(cursor) ?? [];
  if (!ms || !traceId) throw new InvalidCursorError();
  return { startedAt: new Date(Number(ms)), traceId };
}
