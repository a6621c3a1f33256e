import type { Projects } from "../projects.ts";
import type { TraceChange } from "../write/trace-change.ts";
import { type Observation, observationsOf } from "./observations.ts";

/** What one commit of this process added to one trace. */
export interface Activity {
  project: string;
  spans: number;
  observations: Observation[];
}

export type ActivityListener = (activity: Activity) => void;

export class ActivityFeed {
  readonly #projects: Projects;
  readonly #listeners: ActivityListener[] = [];

  constructor(projects: Projects) {
    this.#projects = projects;
  }

  subscribe(listener: ActivityListener): void {
    this.#listeners.push(listener);
  }

  publish(changes: TraceChange[]): void {
    if (this.#listeners.length === 0) return;
    for (const change of changes) {
      const activity = {
        project: this.#projects.nameOf(change.projectId),
        spans: change.additions.reduce((sum, { parcel }) => sum + parcel.spans.length, 0),
        observations: observationsOf(change),
      };
      for (const listener of this.#listeners) listener(activity);
    }
  }
}
