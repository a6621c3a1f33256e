/** PostgreSQL counts microseconds from here. */
const EPOCH_MS = Date.UTC(2000, 0);

/** What `timestamp_send` wrote, in milliseconds since 1970. */
export const sentMsAt = (view: DataView, at: number) =>
  EPOCH_MS + Math.round((view.getInt32(at) * 2 ** 32 + view.getUint32(at + 4)) / 1000);
