/** The sampled calls of one policy. Those of another had other timeouts, and perhaps other code. */
import type { RecordedCall } from "@belay/insights/tuner";
import { readLatestChains } from "../charts/latest-chains.ts";
import type { QueryContext } from "../queries/context.ts";
import {
  callsIn,
  type Period,
  readPeriods,
  type SampledCall,
  sampleCalls,
  type ToolScope,
} from "./sample-calls.ts";
import type { SampledPolicy } from "./views.ts";

export interface PolicySample {
  policy: string | undefined;
  policies: SampledPolicy[];
  hasChains: boolean;
  calls: RecordedCall[];
}

export async function samplePolicy(
  context: QueryContext,
  scope: ToolScope & { policy?: string },
  periods: readonly Period[],
): Promise<PolicySample> {
  const to = new Date(periods.at(-1)?.toMs ?? 0);
  const [all, chains] = await Promise.all([
    sampleCalls(context, scope, periods),
    readLatestChains(context, { ...scope, to }),
  ]);
  const latest = chains.find(({ policy }) => policy);
  const policies = policiesIn(all);
  if (latest?.policy && !policies.some(({ hash }) => hash === latest.policy)) {
    const lastSeenAt = latest.startedAt.toISOString();
    policies.unshift({ hash: latest.policy, version: latest.toolVersion, share: 0, lastSeenAt });
  }
  const policy = scope.policy ?? latest?.policy ?? policies[0]?.hash;
  const isOfPolicy = ({ chain }: SampledCall) => policy !== undefined && chain?.policy === policy;
  let sample = all.filter(isOfPolicy);

  // A policy that held for a small part of the range gets a sample of that part.
  const chosen = policies.find(({ hash }) => hash === policy);
  if (chosen && chosen.share < 0.5 && all.length < callsIn(periods)) {
    const before = sample.length > 0 ? all[all.findIndex(isOfPolicy) - 1] : all.at(-1);
    const after = sample.length > 0 ? all[all.findLastIndex(isOfPolicy) + 1] : undefined;
    const part = {
      ...scope,
      toolVersion: chosen.version,
      from: before ? new Date(before.startedMs) : scope.from,
      to: after ? new Date(after.startedMs + 1) : to,
    };
    sample = (await sampleCalls(context, part, await readPeriods(context, part))).filter(
      isOfPolicy,
    );
  }
  const hasChains = all.some(({ chain }) => chain);
  return { policy, policies, hasChains, calls: sample.flatMap(recordedCallOf) };
}

function policiesIn(calls: readonly SampledCall[]): SampledPolicy[] {
  const policies = new Map<string, SampledPolicy>();
  for (const { chain, startedMs } of calls.toReversed()) {
    if (!chain?.policy) continue;
    const seen = policies.get(chain.policy) ?? {
      hash: chain.policy,
      version: chain.toolVersion,
      share: 0,
      lastSeenAt: new Date(startedMs).toISOString(),
    };
    seen.share += 1 / calls.length;
    policies.set(chain.policy, seen);
  }
  return [...policies.values()];
}

/** No setting bears on a call that was refused or given up on. */
function recordedCallOf(call: SampledCall): RecordedCall | [] {
  const { outcome, completeness, durationMs, fallbackActivated, chain } = call;
  if (!chain || outcome === "invalid" || outcome === "cancelled") return [];
  return {
    outcome,
    completeness,
    durationMs,
    fallbackActivated,
    skips: chain.skips,
    // Spelt out, since objects that are copied or extended are several times slower to replay.
    attempts: chain.attempts.map((attempt) => ({
      tier: attempt.tier,
      attempt: attempt.attempt,
      outcome: attempt.outcome,
      failure: attempt.failure,
      completeness: attempt.completeness,
      offsetMs: attempt.offsetUs / 1e3,
      durationMs: attempt.durationNs / 1e6,
      timeoutMs: attempt.timeoutMs,
      backoffMs: attempt.backoffMs,
      retryAfterMs: attempt.retryAfterMs,
    })),
  };
}
