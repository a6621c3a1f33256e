import { formatCount, formatCountOf, formatDuration, formatPercent } from "@belay/insights/numbers";
import type { AgentFigures, CallFigures, HandoffQueues, ToolFigures } from "@belay/store/views";
import { sum } from "d3-array";
import { listLink, slowerThan, tracesOf } from "../charts/filters.ts";
import type { Scope } from "../charts/scope.ts";
import { formatAge } from "../format/times.ts";
import type { Mark } from "../meaning/marks.ts";
import { handoffsHref } from "../url/href.ts";
import { agentHref, toolHref } from "../url/named-href.ts";

export interface Concern {
  kind: (typeof URGENCY)[number];
  /** Of the things affected. It ranks concerns of one kind. */
  count: number;
  subject: { name: string; href: string };
  what: { text: string; href: string };
  context: string;
}

/** First what waits for a person, then what users felt, then what they were spared. */
const URGENCY = [
  "open",
  "unknown",
  "failed",
  "budget_exceeded",
  "no_success",
  "fallback",
  "partial",
  "caution",
] as const satisfies Mark["kind"][];

/** Smaller shares are the ordinary background, which the tables show. */
const NOTABLE = { harm: 0.01, fallback: 0.05, partial: 0.05 };
const SLOWER = 1.5;
/** With fewer calls, a percentile or an earlier rate is mostly chance. */
const ENOUGH_CALLS = 50;

export interface Evidence {
  queues: HandoffQueues["queues"];
  agents: readonly AgentFigures[];
  tools: readonly ToolFigures[];
  toolsBefore: readonly ToolFigures[];
}

export function concernsOf(evidence: Evidence, scope: Pick<Scope, "list" | "page">): Concern[] {
  const before = new Map(
    evidence.toolsBefore.filter(({ calls }) => calls >= ENOUGH_CALLS).map((one) => [one.name, one]),
  );
  const all = [
    ...ofHandoffs(evidence.queues, scope.page.project),
    ...evidence.tools.flatMap((tool) => ofTool(tool, before.get(tool.name), scope)),
    ...evidence.agents.flatMap((agent) => ofAgent(agent, scope)),
  ].sort((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind) || b.count - a.count);
  // The worst of each kind comes first, so that many of one kind cannot hide another.
  const leads = (concern: Concern, index: number) => concern.kind !== all[index - 1]?.kind;
  return [...all.filter(leads), ...all.filter((concern, index) => !leads(concern, index))];
}

function ofHandoffs(queues: Evidence["queues"], project: string | undefined): Concern[] {
  if (queues.length === 0) return [];
  const count = sum(queues, ({ open, claimed }) => open + claimed);
  const oldestMs = Math.min(...queues.map(({ oldestAt }) => Date.parse(oldestAt)));
  const href = handoffsHref({ project });
  const what = { text: `${formatCount(count)} waiting for a person`, href };
  const context = `oldest ${formatAge(Date.now() - oldestMs)}`;
  return [{ kind: "open", count, subject: { name: "Handoffs", href }, what, context }];
}

function ofTool(
  tool: ToolFigures,
  before: CallFigures | undefined,
  scope: Pick<Scope, "list" | "page">,
): Concern[] {
  const { name, latencyMs } = tool;
  const subject = { name, href: toolHref(name, scope.page) };
  const calls = listLink("/calls", { ...scope.list, tool: name });
  const concerns: Concern[] = [];
  const add = (
    kind: Concern["kind"],
    count: (of: CallFigures) => number,
    verb: string,
    href: string,
    least: number,
  ) => {
    const share = count(tool) / tool.calls;
    if (share === 0 || share < least) return;
    const was = before ? `, was ${formatPercent(count(before) / before.calls)}` : "";
    const what = { text: `${formatCountOf(count(tool), "call")} ${verb}`, href };
    concerns.push({ kind, count: count(tool), subject, what, context: formatPercent(share) + was });
  };
  add(
    "unknown",
    (of) => of.outcomes.unknown,
    "with an unknown outcome",
    calls({ outcome: "unknown" }),
    0,
  );
  add("failed", (of) => of.outcomes.failed, "failed", calls({ outcome: "failed" }), NOTABLE.harm);
  add(
    "fallback",
    (of) => of.fallbackActivations,
    "fell back",
    calls({ fallback: "true" }),
    NOTABLE.fallback,
  );
  add(
    "partial",
    (of) => of.outcomes.partial,
    "answered in part",
    calls({ outcome: "partial" }),
    NOTABLE.partial,
  );

  const [p95, p95Before] = [latencyMs.p95, before?.latencyMs.p95];
  if (p95 && p95Before && tool.calls >= ENOUGH_CALLS && p95 >= SLOWER * p95Before) {
    const what = { text: `p95 rose to ${formatDuration(p95)}`, href: calls(slowerThan(p95)) };
    const context = `was ${formatDuration(p95Before)}`;
    concerns.push({ kind: "caution", count: tool.calls, subject, what, context });
  }
  return concerns;
}

function ofAgent(agent: AgentFigures, scope: Pick<Scope, "list" | "page">): Concern[] {
  const { name, runs, outcomes } = agent;
  const subject = { name, href: agentHref(name, { ...scope.page, agent: undefined }) };
  const traces = listLink("/traces", { ...scope.list, ...tracesOf(agent) });
  const troubles = [
    ["failed", outcomes.failed, "failed", { runOutcome: "failed" }],
    ["budget_exceeded", outcomes.budget_exceeded, "over budget", { runOutcome: "budget_exceeded" }],
    ["no_success", agent.nonSuccesses, "without success", { success: "false" }],
  ] as const;
  return troubles.flatMap(([kind, count, verb, filter]) => {
    if (runs === 0 || count / runs < NOTABLE.harm) return [];
    const what = { text: `${formatCountOf(count, "run")} ${verb}`, href: traces(filter) };
    return { kind, count, subject, what, context: formatPercent(count / runs) };
  });
}
