import type { ReviewWithMeeting } from "@belay/insights";
import { type Finding, pathOf } from "@belay/insights";
import { FINDING_KINDS } from "@belay/insights/markdown";
import { ListChecks } from "lucide-react";
import { LOOKS } from "../meaning/marks.ts";
import { Badge } from "../ui/badge.tsx";
import { agentHref, toolHref } from "../url/named-href.ts";
import { AddAction } from "./meeting/action-form.tsx";
import type { ActionChoices } from "./meeting/choices.ts";
import { Cite, Section } from "./section.tsx";

const COLORS: Record<Finding["kind"], string | undefined> = {
  regression: LOOKS.failed.color,
  outage: LOOKS.failed.color,
  failing_primary: LOOKS.fallback.color,
  improvement: LOOKS.ok.color,
  earlier_outage: undefined,
};

interface FindingsProps {
  review: ReviewWithMeeting;
  /** Absent where no item can be added. */
  choices: ActionChoices | undefined;
}

export function Findings({ review, choices }: FindingsProps) {
  return (
    <Section id="findings" title="Findings" aside={review.summary}>
      {review.findings.length > 0 && (
        <ol>
          {review.findings.map((finding) => (
            <FindingItem key={finding.id} finding={finding} review={review} choices={choices} />
          ))}
        </ol>
      )}
    </Section>
  );
}

function FindingItem({ finding, review, choices }: FindingsProps & { finding: Finding }) {
  const { id, kind, headline, details, evidence, tool, agent } = finding;
  const { project, meeting } = review;
  const bothPeriods = { project, from: review.previous.from, to: review.to };
  const charts = tool === null ? agentHref(agent ?? "", bothPeriods) : toolHref(tool, bothPeriods);
  const taken = meeting?.actions.filter((item) => item.findingId === id && !item.closed) ?? [];
  return (
    <li className="flex gap-x-3 gap-y-1.5 border-t px-4 py-3 max-sm:flex-col">
      <div className="flex w-26 shrink-0 items-start">
        <Badge color={COLORS[kind]}>{FINDING_KINDS[kind]}</Badge>
      </div>
      <div className="flex min-w-0 flex-col gap-1 wrap-anywhere">
        <h3 className="font-medium">{headline}</h3>
        <p className="text-muted">{details.join(" ")}</p>
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1 pt-0.5 text-xs">
          <Cite data-step href={pathOf(evidence, project)}>
            Evidence
          </Cite>
          <Cite href={charts}>Charts</Cite>
          {choices && <AddAction choices={choices} finding={{ id, headline }} />}
          {taken.length > 0 && (
            <span className="flex items-center gap-1 text-muted">
              <ListChecks />
              With {[...new Set(taken.map(({ owner }) => owner))].join(", ")}
            </span>
          )}
        </div>
      </div>
    </li>
  );
}
