import { MIN_CALLS, type Recommendation, recommend, Tuner } from "@belay/insights/tuner";
import { LRUCache } from "lru-cache";
import { getPolicy } from "../policies/policies.ts";
import type { QueryContext } from "../queries/context.ts";
import { echo } from "../queries/range.ts";
import { samplePolicy } from "./policy-sample.ts";
import { callsIn, type Period, readPeriods } from "./sample-calls.ts";
import type { TuningQuery, TuningView } from "./views.ts";

type Scope = Omit<TuningQuery, "settings" | "recommend">;
type Basis = Awaited<ReturnType<typeof readBasis>>;

/** A person tries many settings on one sample, so the last few are kept while no call joins them. */
export function createGetTuning() {
  const kept = new LRUCache<string, Basis>({ max: 4, ttl: 600_000 });

  return async (context: QueryContext, query: TuningQuery): Promise<TuningView> => {
    const { settings, recommend: wantsAdvice, policy, ...labels } = query;
    const periods = await readPeriods(context, labels);
    const calls = callsIn(periods);
    const { project, tool, toolVersion, agent, environment, release } = labels;
    const range = echo(labels);
    const keyOf = (hash: string | null | undefined) =>
      JSON.stringify([project, tool, toolVersion, agent, environment, release, range, calls, hash]);

    const basis = kept.get(keyOf(policy)) ?? (await readBasis(context, query, periods));
    const { tuner, advice, ...view } = basis;
    // The page asks first for the latest policy, and from then on for that one by its hash.
    if (tuner) kept.set(keyOf(policy), basis).set(keyOf(basis.policy), basis);
    return {
      ...range,
      ...view,
      calls,
      prediction: tuner?.predict(settings) ?? null,
      recommendations: wantsAdvice ? advice() : null,
    };
  };
}

async function readBasis(context: QueryContext, scope: Scope, periods: readonly Period[]) {
  const { policy, policies, hasChains, calls } = await samplePolicy(context, scope, periods);
  const stored = policy ? await getPolicy(context, { project: scope.project, hash: policy }) : null;
  const document = stored?.name === scope.tool ? stored : null;
  const tuner = document && calls.length >= MIN_CALLS ? new Tuner({ document, calls }) : undefined;
  const stateOf = (): TuningView["state"] => {
    if (periods.length === 0) return "no_calls";
    if (tuner) return "ready";
    if (document) return "too_few";
    return hasChains ? "no_policy" : "third_party";
  };
  const view = { state: stateOf(), sampledCalls: calls.length, policies, document };
  let recommendations: Recommendation[] | undefined;
  const advice = () => {
    recommendations ??= tuner && recommend(tuner);
    return recommendations ?? null;
  };
  return { ...view, policy: policy ?? null, tuner, advice };
}
