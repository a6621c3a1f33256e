import type { Objective, Standing } from "@belay/insights/objectives";

export const DESTINATION_KINDS = ["webhook", "slack"] as const;
export const ALERT_ENDINGS = ["recovered", "removed", "retired"] as const;

interface OfProject {
  project: string;
}

export interface ItemKey extends OfProject {
  id: string;
}

export interface ObjectiveView extends Objective, Standing {
  id: string;
  description: string;
  firingSince: string | null;
}

export interface AlertView {
  /** The same when it fires and when it ends. */
  id: string;
  /** Null for a silent agent. */
  objectiveId: string | null;
  kind: Objective["kind"];
  name: string;
  title: string;
  reason: string;
  firedAt: string;
  endedAt: string | null;
  ending: (typeof ALERT_ENDINGS)[number] | null;
  /** The page of the tool or agent, around that time. */
  path: string;
}

/** An empty list of queues means every queue. */
export interface Subscriptions {
  alerts: boolean;
  review: boolean;
  handoffs: { queues: string[] } | null;
  overdue: { queues: string[]; afterMinutes: number } | null;
}

export interface NewDestination extends Subscriptions {
  kind: (typeof DESTINATION_KINDS)[number];
  name: string;
  url: string;
}

export interface DestinationView extends Omit<NewDestination, "url"> {
  id: string;
  /** The rest of a URL may be a secret. */
  maskedUrl: string;
  /** Messages that are yet to be delivered. */
  waiting: number;
  retryAt: string | null;
  lastDelivery: { at: string; type: string; error: string | null } | null;
}

/** What is told to a destination. */
export interface Message {
  type:
    | "alert.fired"
    | "alert.resolved"
    | "handoff.opened"
    | "handoff.overdue"
    | "review.ready"
    | "test";
  title: string;
  lines: string[];
  /** Of the dashboard's page about it. */
  path: string;
  /** For programs. */
  details: object;
}

/** A message that this process alone may send, until its lease ends. */
export interface Delivery {
  id: string;
  project: string;
  message: Message;
  createdAt: Date;
  /** Those that have failed so far. */
  attempts: number;
  destination: Pick<NewDestination, "kind" | "url"> & { secret: string | null };
  /** With `retryAt`, the message stays first in its destination's line. */
  finish(result: { error: string | null; retryAt?: Date }): Promise<void>;
}

export interface AlertQueries {
  listObjectives(query: OfProject): Promise<{ objectives: ObjectiveView[] }>;
  /** All that are firing, then the latest that have ended. */
  listAlerts(query: OfProject): Promise<{ alerts: AlertView[] }>;
  listDestinations(query: OfProject): Promise<{ destinations: DestinationView[] }>;
}

/** What takes an id resolves to null if there is no such thing. */
export interface Alerting {
  /** Adding the same objective again changes nothing. */
  addObjective(project: string, objective: Objective): Promise<{ id: string }>;
  removeObjective(key: ItemKey): Promise<{ id: string } | null>;
  /** No read returns the secret again. */
  addDestination(
    project: string,
    destination: NewDestination,
  ): Promise<{ id: string; secret: string | null }>;
  removeDestination(key: ItemKey): Promise<{ id: string } | null>;
  testDestination(key: ItemKey): Promise<{ id: string } | null>;
  /** Fires and ends alerts, and queues what has come due. Any number of processes may call it. */
  watch(clock: { nowMs: number; listeningSinceMs: number }): Promise<void>;
  /** The first message of each destination that is ready for one. */
  claimDeliveries(lease: { nowMs: number; untilMs: number }): Promise<Delivery[]>;
}
