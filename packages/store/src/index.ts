export type { ActivityListener } from "./activity/activity-feed.ts";
export { ConflictError } from "./conflict-error.ts";
export { DataDirectoryInUseError, holdsDatabase } from "./database/embedded/data-directory.ts";
export type { DatabaseLocation } from "./database/open-database.ts";
export { distribute } from "./database/postgres/distribute.ts";
export { DatabaseUnavailableError } from "./database/unavailable.ts";
export { InvalidCursorError } from "./queries/cursor.ts";
export { openStore, type Store } from "./store.ts";
export { StoreBusyError, type WriteResult } from "./write/span-writer.ts";
