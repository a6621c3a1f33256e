/** Readings of one stored trace. They are pure, so the pages, the API and the CLI can share them. */
export { type Account, type CallRecord, readAccount, type Step } from "./account.ts";
export { findCauses } from "./causes.ts";
export { type Flag, findFlags } from "./flags.ts";
export { findReplays } from "./replays.ts";
export { readExchange, readTold } from "./words.ts";
export { writeTest } from "./write-test.ts";
