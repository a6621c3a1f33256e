import type { IncomingSpan } from "@belay/ingest";
import type { JournalReply, JournalRequest } from "@belay/sdk/protocol";
import { type AccessStore, createAccessStore } from "./access/access-store.ts";
import { ActivityFeed, type ActivityListener } from "./activity/activity-feed.ts";
import { getHandoffBacklog, type HandoffBacklog } from "./activity/handoff-backlog.ts";
import { listAlerts } from "./alerts/alerts.ts";
import { claimDeliveries } from "./alerts/deliveries.ts";
import {
  addDestination,
  listDestinations,
  removeDestination,
  testDestination,
} from "./alerts/destinations.ts";
import { addObjective, listObjectives, removeObjective } from "./alerts/objectives.ts";
import { watch } from "./alerts/watch.ts";
import { writeBackup } from "./backup/write-backup.ts";
import { getAgent } from "./charts/get-agent.ts";
import { getAgents } from "./charts/get-agents.ts";
import { getErrorGroups } from "./charts/get-error-groups.ts";
import { getTool } from "./charts/get-tool.ts";
import { getToolsWithTrends, getToolTrends } from "./charts/get-tool-trends.ts";
import { type Database, type DatabaseLocation, openDatabase } from "./database/open-database.ts";
import { guarded } from "./database/unavailable.ts";
import { addFeedback } from "./feedback/feedback.ts";
import {
  addHandoffNote,
  claimHandoff,
  resolveHandoff,
  unclaimHandoff,
} from "./handoffs/actions.ts";
import { countUnresolvedHandoffs, getHandoffQueues } from "./handoffs/count-handoffs.ts";
import { getHandoff } from "./handoffs/get-handoff.ts";
import { listHandoffs } from "./handoffs/list-handoffs.ts";
import { listRetries } from "./handoffs/list-retries.ts";
import { Journal } from "./journal/journal.ts";
import { Sweeper } from "./journal/sweeper.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { addActionItem, changeActionItem } from "./meeting/action-items.ts";
import { saveNotes } from "./meeting/notes.ts";
import { finaliseReview, getReviewWithMeeting, reopenReview } from "./meeting/snapshots.ts";
import { getContracts } from "./policies/get-contracts.ts";
import { getPolicy, putPolicy } from "./policies/policies.ts";
import { Projects } from "./projects.ts";
import type { QueryContext } from "./queries/context.ts";
import { type ExportQuery, exportSpans } from "./queries/export-spans.ts";
import { getFilterOptions } from "./queries/get-filter-options.ts";
import { getSummary } from "./queries/get-summary.ts";
import { getTimeline } from "./queries/get-timeline.ts";
import { getTools } from "./queries/get-tools.ts";
import { getTrace } from "./queries/get-trace.ts";
import { isEmpty } from "./queries/is-empty.ts";
import { countCalls, listCalls } from "./queries/list-calls.ts";
import { listProjects } from "./queries/list-projects.ts";
import { countSessions, listSessions } from "./queries/list-sessions.ts";
import { countTraces, listTraces } from "./queries/list-traces.ts";
import { startHousekeeper } from "./retention/housekeeper.ts";
import { getReview } from "./review/get-review.ts";
import { getSettings } from "./settings.ts";
import { Tidier } from "./tidier.ts";
import { createGetTuning } from "./tuner/get-tuning.ts";
import type {
  Alerting,
  FeedbackView,
  Handoffs,
  Housekeeping,
  Meetings,
  NewFeedback,
  Policies,
  Queries,
} from "./views.ts";
import type { Load } from "./write/load.ts";
import { SpanWriter, type WriteResult } from "./write/span-writer.ts";

/** Every method rejects with `DatabaseUnavailableError` while the database is down. */
export interface Store
  extends Queries,
    AccessStore,
    Alerting,
    Handoffs,
    Housekeeping,
    Meetings,
    Policies {
  /** Resolves after the commit. Rejects with `StoreBusyError` if too many writes are waiting. */
  writeSpans(project: string, spans: IncomingSpan[]): Promise<WriteResult>;
  /** The matching traces as OTLP requests in protobuf, read as they are asked for. */
  exportSpans(query: ExportQuery): AsyncGenerator<Uint8Array>;
  /** The whole database as one file. Read it to its end, or call `return`. */
  backUp(): AsyncGenerator<Uint8Array>;
  /** Atomic among all Belay processes. Only `claimed` comes back with its details. */
  exchangeJournal(project: string, request: JournalRequest): Promise<JournalReply>;
  addFeedback(feedback: NewFeedback): Promise<Pick<FeedbackView, "id">>;
  /** Hears of each commit of spans by this process, before the write resolves. */
  onActivity(listener: ActivityListener): void;
  /** What waits in this process to be committed. */
  writeQueue(): Readonly<Load>;
  getHandoffBacklog(): Promise<HandoffBacklog[]>;
  /** No project has ever had a trace. */
  isEmpty(): Promise<boolean>;
  ping(): Promise<void>;
  /** Finishes the writes that have begun, then closes the database. */
  close(): Promise<void>;
}

type Work<Input extends unknown[], Result> = (
  context: QueryContext,
  ...input: Input
) => Promise<Result>;

export async function openStore(location: DatabaseLocation): Promise<Store> {
  return createStore(await openDatabase(location));
}

export function createStore(database: Database, limits: Limits = LIMITS): Store {
  const { prisma } = database;
  const context = { prisma, projects: new Projects(prisma) };
  const feed = new ActivityFeed(context.projects);
  const writer = new SpanWriter(database, context.projects, limits, feed);
  const tidier = new Tidier(database, () => writer.isIdle);
  // An earlier process may have left work behind.
  tidier.schedule();
  const journal = new Journal(database, context.projects);
  const sweeper = new Sweeper(database);
  sweeper.start();
  const housekeeper = startHousekeeper({
    database,
    context,
    limits,
    isWriterIdle: () => writer.isIdle,
    tidy: () => tidier.schedule(),
  });

  const reading =
    <Input extends unknown[], Result>(work: Work<Input, Result>) =>
    (...input: Input) =>
      guarded(() => work(context, ...input));
  const writing = <Input extends unknown[], Result>(work: Work<Input, Result>) =>
    reading((_, ...input: Input) => {
      database.ensureRoomToWrite();
      return work(context, ...input);
    });

  return {
    ...createAccessStore(context),
    listProjects: reading(listProjects),
    getSettings: reading(getSettings),
    getSummary: reading(getSummary),
    getTools: reading(getTools),
    getTimeline: reading(getTimeline),
    getToolTrends: reading(getToolTrends),
    getToolsWithTrends: reading(getToolsWithTrends),
    getTool: reading(getTool),
    getTuning: reading(createGetTuning()),
    getErrorGroups: reading(getErrorGroups),
    getAgents: reading(getAgents),
    getAgent: reading(getAgent),
    getReview: reading(getReview),
    getReviewWithMeeting: reading(getReviewWithMeeting),
    listTraces: reading(listTraces),
    listCalls: reading(listCalls),
    listSessions: reading(listSessions),
    countTraces: reading(countTraces),
    countCalls: reading(countCalls),
    countSessions: reading(countSessions),
    getFilterOptions: reading(getFilterOptions),
    getTrace: reading(getTrace),
    exportSpans: (query) => exportSpans(context, query),
    backUp: () => writeBackup(database),
    listHandoffs: reading(listHandoffs),
    getHandoffQueues: reading(getHandoffQueues),
    countUnresolvedHandoffs: reading(countUnresolvedHandoffs),
    listRetries: reading(listRetries),
    getHandoff: reading(getHandoff),
    getPolicy: reading(getPolicy),
    getContracts: reading(getContracts),
    listObjectives: reading(listObjectives),
    listAlerts: reading(listAlerts),
    listDestinations: reading(listDestinations),
    addObjective: writing(addObjective),
    removeObjective: writing(removeObjective),
    addDestination: writing(addDestination),
    removeDestination: writing(removeDestination),
    testDestination: writing(testDestination),
    watch: writing(watch),
    claimDeliveries: writing(claimDeliveries),
    claimHandoff: writing(claimHandoff),
    unclaimHandoff: writing(unclaimHandoff),
    addHandoffNote: writing(addHandoffNote),
    resolveHandoff: writing(resolveHandoff),
    saveNotes: writing(saveNotes),
    addActionItem: writing(addActionItem),
    changeActionItem: writing(changeActionItem),
    finaliseReview: writing(finaliseReview),
    reopenReview: writing(reopenReview),
    putPolicy: writing(putPolicy),
    ...housekeeper.methods,
    addFeedback: writing(addFeedback),
    exchangeJournal: (project, request) => guarded(() => journal.exchange(project, request)),
    writeSpans: (project, spans) => writer.write(project, spans).finally(() => tidier.schedule()),
    onActivity: (listener) => feed.subscribe(listener),
    writeQueue: () => writer.queued,
    getHandoffBacklog: reading(getHandoffBacklog),
    isEmpty: reading(isEmpty),
    async ping() {
      await guarded(() => prisma.$executeRaw`SELECT 1`);
    },
    async close() {
      await writer.settled();
      await journal.settled();
      await housekeeper.close();
      await sweeper.close();
      await tidier.close();
      await database.close();
    },
  };
}
