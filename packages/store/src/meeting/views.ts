import type { ActionItem, Notes, ReviewWithMeeting, Watch } from "@belay/insights";
import type { ReviewQuery } from "../review/views.ts";

export interface MeetingQuery extends ReviewQuery {
  /** One of the week's snapshots, even if it has been reopened since. */
  version?: number;
}

export interface MeetingChange {
  project: string;
  /** Such as 2027-W05. */
  week: string;
  actor: string;
}

export interface NewActionItem extends MeetingChange {
  title: string;
  owner: string;
  /** A finding of that week, whose metric it then watches. */
  findingId?: string;
  watch?: Watch;
}

export interface ActionItemChange extends MeetingChange {
  id: string;
  title?: string;
  owner?: string;
  closed?: boolean;
}

export interface MeetingQueries {
  /** The snapshot, if the week is finalised. Null if there is no such `version`. */
  getReviewWithMeeting(query: MeetingQuery): Promise<ReviewWithMeeting | null>;
}

/** All but `reopenReview` reject with `ConflictError` while the week is finalised. */
export interface Meetings {
  /** Rejects with `ConflictError` if someone has saved since `revision`. */
  saveNotes(change: MeetingChange & { text: string; revision: number }): Promise<Notes>;
  addActionItem(item: NewActionItem): Promise<ActionItem>;
  /** Null if that week has no such item. */
  changeActionItem(change: ActionItemChange): Promise<ActionItem | null>;
  finaliseReview(change: MeetingChange): Promise<ReviewWithMeeting>;
  /** Makes the week live again. Its snapshots stay. */
  reopenReview(change: MeetingChange): Promise<void>;
}
