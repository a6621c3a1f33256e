import type { PeriodQuery, Review } from "@belay/insights";

export interface ReviewQuery extends PeriodQuery {
  project: string;
  /** Where a period in progress stops. The present by default. */
  now?: Date;
}

export interface Reviews {
  getReview(query: ReviewQuery): Promise<Review>;
}
