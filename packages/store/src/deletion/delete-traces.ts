import { cleanText } from "../formats/text.ts";
import type { Limits } from "../limits.ts";
import { type Scope, scopeOf } from "../lists/scope.ts";
import type { QueryContext } from "../queries/context.ts";
import { TRACE_ID } from "../queries/trace-summary.ts";
import { Admission } from "../rollups/admission.ts";
import type { Deletion } from "../views.ts";
import { firstTransaction } from "../write/load.ts";
import { HEX_TRACE_ID } from "../write/lock-traces.ts";
import { eraseHandoffs, ofSession } from "./erase-handoffs.ts";
import { subtractTraces } from "./subtract-traces.ts";

const TRACES_PER_READ = 200;

export async function deleteTrace(
  context: QueryContext,
  limits: Limits,
  { project, traceId }: { project: string; traceId: string },
): Promise<Deletion | null> {
  if (!TRACE_ID.test(traceId)) return null;
  const eraser = new Eraser(await scopeOf(context, project), limits);
  await eraser.traces([traceId.toLowerCase()]);
  return eraser.result;
}

/** In several transactions. If one fails, asking again deletes the rest. */
export async function deleteSession(
  context: QueryContext,
  limits: Limits,
  { project, sessionId }: { project: string; sessionId: string },
): Promise<Deletion | null> {
  const scope = await scopeOf(context, project);
  const eraser = new Eraser(scope, limits);
  await eraser.handoffs(ofSession(sessionId));
  for (;;) {
    const traces = await scope.prisma.$queryRaw<{ traceId: string; spanCount: number }[]>`
      SELECT ${HEX_TRACE_ID}, "spanCount" FROM "AgentTrace"
      WHERE "projectId" = ${scope.projectId} AND "sessionId" = ${cleanText(sessionId)}
      ORDER BY "startedAt" LIMIT ${TRACES_PER_READ}`;
    if (traces.length === 0) return eraser.result;
    await eraser.traces(firstTransaction(traces).map(({ traceId }) => traceId));
  }
}

/** One request's deletions, and their sum. */
class Eraser {
  readonly #scope: Scope;
  readonly #admission: Admission;
  readonly #sums = { traces: 0, spans: 0, feedback: 0, erasedHandoffs: 0 };
  readonly #openIds = new Set<string>();

  constructor(scope: Scope, limits: Limits) {
    this.#scope = scope;
    this.#admission = new Admission(limits.seriesPerDay);
  }

  get result(): Deletion | null {
    const deletion = { ...this.#sums, openHandoffs: this.#openIds.size };
    return Object.values(deletion).some((count) => count > 0) ? deletion : null;
  }

  async handoffs(which: Parameters<typeof eraseHandoffs>[1]): Promise<void> {
    const { erased, openIds } = await eraseHandoffs(this.#scope, which);
    this.#sums.erasedHandoffs += erased;
    for (const id of openIds) this.#openIds.add(id);
  }

  async traces(traceIds: string[]): Promise<void> {
    const { prisma, projectId } = this.#scope;
    // First, since a session's traces are the way to them if this has to be asked again.
    await this.handoffs({ traceId: { in: traceIds } });
    const gone = await prisma.$transaction((tx) =>
      subtractTraces(tx, this.#admission, { projectId, traceIds }),
    );
    this.#sums.traces += gone.traces;
    this.#sums.spans += gone.spans;
    this.#sums.feedback += gone.feedback;
  }
}
