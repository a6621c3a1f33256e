import type { Detection } from "../changes/detect.ts";
import { overlap } from "../periods.ts";
import type { Finding } from "../schema.ts";
import type { Facts, ReviewSource } from "../source.ts";
import { movement, nameOfMetric } from "../wording.ts";
import type { Draft, Setting } from "./draft.ts";
import { tellFailingPrimary } from "./failing-primary.ts";
import { tellChanges } from "./tell-changes.ts";
import { tellOutages } from "./tell-outages.ts";

const MAX_EXPLAINED = 12;

/** What is still wrong comes before what is over. */
function urgencyOf({ kind, endedAt }: Finding): number {
  if (kind === "regression" || kind === "outage") return endedAt === null ? 0 : 1;
  return { failing_primary: 2, improvement: 3, earlier_outage: 4 }[kind];
}

export function rankFindings(
  source: ReviewSource,
  detection: Detection,
  facts: Facts,
  setting: Setting,
): Promise<Finding[]> {
  const changes = detection.examined.flatMap((subject) => {
    const tests = subject.tests.filter((test) => detection.confirmed.has(test));
    return [
      ...tellChanges(source, subject, tests, setting),
      ...tellOutages(source, subject, setting),
    ];
  });
  const primaries = [...facts.tools].flatMap(([name, toolFacts]) => {
    const tool = [...detection.examined, ...detection.subjects].find(
      (subject) => subject.kind === "tool" && subject.name === name,
    );
    if (!tool || changes.some(({ finding }) => tellsOfFallbacks(finding, name))) return [];
    return tellFailingPrimary(tool, toolFacts, setting.periods.after);
  });
  return Promise.all(
    [...withEchoesFolded(changes), ...primaries]
      .sort((a, b) => urgencyOf(a.finding) - urgencyOf(b.finding) || b.impact - a.impact)
      .map((draft, rank) => (rank < MAX_EXPLAINED ? explained(draft) : draft.finding)),
  );
}

/** An agent that suffers during a tool's outage is a part of that story, unless its model is down. */
function withEchoesFolded(drafts: Draft[]): Draft[] {
  return drafts.filter(({ finding: echo }) => {
    const isOutage = echo.kind === "outage" || echo.kind === "earlier_outage";
    if (!isOutage || echo.agent === null || echo.metric === "failover_rate") return true;
    const source = drafts.find(
      ({ finding }) =>
        finding.tool !== null &&
        finding.kind === echo.kind &&
        overlap(spanOf(finding), spanOf(echo)),
    )?.finding;
    if (!source) return true;
    source.details.push(`Meanwhile the ${nameOfMetric(echo)} of ${echo.agent} ${movement(echo)}.`);
    return false;
  });
}

const spanOf = ({ beganAt, endedAt }: Finding) => ({
  from: beganAt === null ? 0 : Date.parse(beganAt),
  to: endedAt === null ? Infinity : Date.parse(endedAt),
});

function tellsOfFallbacks(finding: Finding, tool: string): boolean {
  return (
    finding.kind === "regression" &&
    finding.tool === tool &&
    [finding, ...finding.related].some(({ metric }) => metric === "fallback_rate")
  );
}

async function explained({ finding, explain }: Draft): Promise<Finding> {
  if (!explain) return finding;
  const { cause, sentences } = await explain();
  return { ...finding, cause, details: finding.details.toSpliced(1, 0, ...sentences) };
}
