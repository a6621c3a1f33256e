import { JOURNAL_VERSION, type JournalEntry } from "@belay/sdk/protocol";
import type { Store } from "@belay/store";
import { allow } from "../access/allow.ts";
import { HTTP_LIMITS } from "../limits.ts";
import { describeFaults } from "../parse-input.ts";
import { type Api, answers, projectToWrite, writes } from "./declare.ts";
import { limitBody } from "./limit-body.ts";
import { journalEntry, journalReply, journalRequest } from "./schemas/journal.ts";

export function journalRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "exchangeJournal",
      method: "post",
      path: "/v1/journal",
      description: "For the SDK. Applies put, begin, claim and read, in that order and atomically.",
      middleware: [allow("send"), limitBody(HTTP_LIMITS.journalBytes, HTTP_LIMITS.journalValues)],
      request: writes(journalRequest),
      responses: answers("What the journal holds afterwards.", journalReply),
    },
    async (c) => {
      const request = c.req.valid("json");
      const { put, refused } = sift(request.put ?? []);
      const reply = await store.exchangeJournal(projectToWrite(c), { ...request, put });
      return c.json({ version: JOURNAL_VERSION, ...reply, refused } as const, 200);
    },
  );
}

/** A client offers its entries until they are taken, so to refuse them all for one would be for ever. */
function sift(offered: { id: string }[]) {
  const put: JournalEntry[] = [];
  const refused: { id: string; message: string }[] = [];
  for (const entry of offered) {
    const parsed = journalEntry.safeParse(entry);
    if (parsed.success) put.push(parsed.data);
    else refused.push({ id: entry.id, message: describeFaults(parsed.error, "entry") });
  }
  return { put, refused: refused.length > 0 ? refused : undefined };
}
