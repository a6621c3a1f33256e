import { currentJournal } from "../journal/current-journal.ts";
import { MAX_PUT } from "../journal/entry.ts";
import { inBatches, JOURNAL_ROUTE, wireRequest } from "../journal/server-journal.ts";
import type { Endpoint } from "../server/endpoint.ts";
import { type Letter, waitingLetters } from "../server/outbox.ts";
import { jsonRequest } from "../server/send-json.ts";
import { usesJournal } from "../upkeep.ts";
import type { LastRequest } from "./send-sync.ts";

/** What an exiting process still owes the server apart from spans. Handoffs go first. */
export function lastRequests(endpoint: Endpoint): LastRequest[] {
  const entries = usesJournal() ? currentJournal().undelivered() : [];
  const puts = inBatches(entries, MAX_PUT).map(
    (put): Letter => ({ ...JOURNAL_ROUTE, body: wireRequest({ put }) }),
  );
  return [...puts, ...waitingLetters()].map((letter) => jsonRequest(endpoint, letter, letter.body));
}
