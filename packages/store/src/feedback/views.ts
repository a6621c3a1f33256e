export interface FeedbackView {
  id: string;
  success: boolean;
  comment: string | null;
  actor: string | null;
  at: string;
}

export interface NewFeedback {
  project: string;
  traceId: string;
  /** Feedback that is sent again under one id is stored once. */
  id?: string;
  success: boolean;
  comment?: string;
  actor?: string;
  /** Now, if it is absent or in the future. */
  at?: Date;
}
