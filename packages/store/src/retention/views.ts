export interface RetentionPeriods {
  /** Null keeps traces for ever. */
  traceRetentionDays: number | null;
  /** At least as long as that of traces. Null keeps the charts for ever. */
  rollupRetentionDays: number | null;
}

export interface ProjectSettings extends RetentionPeriods {
  /** The IANA zone whose midnights bound the project's weeks. UTC until it is set. */
  timeZone: string;
  /** The UTC midnights before which traces, and charts, have been deleted. Null if none have. */
  tracesFrom: string | null;
  rollupsFrom: string | null;
}

export type SettingsChanges = Partial<Omit<ProjectSettings, "tracesFrom" | "rollupsFrom">>;

export const MAX_RETENTION_DAYS = 36_500;

/** What a deletion removed, and what it had to leave. */
export interface Deletion {
  traces: number;
  spans: number;
  feedback: number;
  /** Resolved handoffs that lost their text. */
  erasedHandoffs: number;
  /** Unresolved handoffs, which are left as they are. */
  openHandoffs: number;
}

export interface RebuildView {
  /** It recounts the traces, and then replaces the rollups that differ. */
  state: "traces" | "rollups" | "done";
  startedAt: string;
  finishedAt: string | null;
  /** Recounted so far, and stored when it started. */
  traces: number;
  totalTraces: number;
  repairedRollups: number;
  /** Chunks whose spans cannot be read. They count as they did, if that is still known. */
  unreadableChunks: number;
  /** Why this process could not take the last step, which it keeps trying. */
  failure: string | null;
}

/** Settings and deletions work even when the disk is too full to add anything. */
export interface Housekeeping {
  /** Changes those that are given, and creates the project if it is new. */
  updateSettings(project: string, changes: SettingsChanges): Promise<ProjectSettings>;
  /** Null if the project holds nothing of it. */
  deleteTrace(key: { project: string; traceId: string }): Promise<Deletion | null>;
  deleteSession(key: { project: string; sessionId: string }): Promise<Deletion | null>;
  /** Resolves once all that has expired is deleted. The store also does this unasked. */
  enforceRetention(): Promise<void>;
  /** Starts a rebuild in the background, unless one is under way. Null if there is no such project. */
  startRebuild(key: { project: string }): Promise<RebuildView | null>;
  /** The project's latest rebuild. */
  getRebuild(key: { project: string }): Promise<RebuildView | null>;
}
