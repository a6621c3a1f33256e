/** What became of a request's spans. OTLP's response has no place for these counts. */
export const STORED_HEADER = "x-belay-spans-stored";
export const DUPLICATES_HEADER = "x-belay-spans-duplicate";
