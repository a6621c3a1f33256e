import type { Prisma } from "../generated/client.ts";
import type { CallContext } from "../handoffs/call-context.ts";
import { UNRESOLVED } from "../handoffs/handoff-rows.ts";
import { withJournalLock } from "../journal/lock-journal.ts";
import type { Scope } from "../lists/scope.ts";

const HANDOFFS_PER_STEP = 50;
const ERASED = "[deleted]";

/** Those whose call was made in the session, whether or not its trace is stored. */
export const ofSession = (sessionId: string): Prisma.HandoffWhereInput => ({
  // Quotes within a JSON string are escaped, so no text can pass for the field. LIKE needs its own.
  context: { contains: `"sessionId":${JSON.stringify(sessionId)},`.replace(/[\\%_]/g, "\\$&") },
});

/**
 * Takes the text out of resolved handoffs, and with it their links. Their history of who decided
 * what stays. Unresolved ones are left whole, since a payment may hang on them.
 */
export async function eraseHandoffs(
  { prisma, projectId }: Scope,
  which: Prisma.HandoffWhereInput,
): Promise<{ erased: number; openIds: string[] }> {
  const matching = await prisma.handoff.findMany({
    where: { ...which, projectId },
    select: { id: true, state: true },
  });
  const isOpen = ({ state }: { state: string }) => UNRESOLVED.in.includes(state);
  const resolved = matching.filter((handoff) => !isOpen(handoff)).map(({ id }) => id);
  for (let start = 0; start < resolved.length; start += HANDOFFS_PER_STEP) {
    const ids = resolved.slice(start, start + HANDOFFS_PER_STEP);
    await withJournalLock(prisma, projectId, (tx) => erase(tx, projectId, ids));
  }
  return { erased: resolved.length, openIds: matching.filter(isOpen).map(({ id }) => id) };
}

async function erase(tx: Prisma.TransactionClient, projectId: number, ids: string[]) {
  const rows = await tx.handoff.findMany({
    where: { projectId, id: { in: ids } },
    select: { id: true, context: true },
  });
  for (const { id, context } of rows) {
    await tx.handoff.updateMany({
      where: { projectId, id },
      data: {
        traceId: null,
        context: JSON.stringify(withoutText(JSON.parse(context))),
        earlierCalls: "[]",
      },
    });
  }
  await tx.handoffEvent.updateMany({
    where: { projectId, handoffId: { in: ids }, actor: { not: null }, text: { not: null } },
    data: { text: ERASED },
  });
}

function withoutText(context: CallContext): CallContext {
  return {
    ...context,
    argumentsText: ERASED,
    key: ERASED,
    request: null,
    failure: context.failure && { mode: context.failure.mode, message: ERASED },
    sessionId: null,
    userId: null,
    traceId: null,
    spanId: null,
  };
}
