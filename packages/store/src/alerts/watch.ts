import { DatabaseUnavailableError, guarded } from "../database/unavailable.ts";
import type { QueryContext } from "../queries/context.ts";
import { NOT_DEMO } from "./outbox.ts";
import { watchOverdue } from "./tell-handoffs.ts";
import type { Alerting } from "./views.ts";
import { watchObjectives } from "./watch-objectives.ts";
import { watchReview } from "./watch-review.ts";
import { watchSilence } from "./watch-silence.ts";

/** A fault in one check must not keep the others from running, so faults are thrown at the end. */
export async function watch(
  context: QueryContext,
  clock: Parameters<Alerting["watch"]>[0],
): Promise<void> {
  const faults: unknown[] = [];
  for (const project of await context.prisma.project.findMany({ where: NOT_DEMO })) {
    for (const check of [watchObjectives, watchSilence, watchOverdue, watchReview]) {
      await guarded(() => check(context, project, clock)).catch((error: unknown) => {
        if (error instanceof DatabaseUnavailableError) throw error;
        faults.push(error);
      });
    }
  }
  if (faults.length > 0) throw new AggregateError(faults, "Some checks failed.");
}
