import {
  describeProgress,
  describeSnapshot,
  historyOf,
  type Meeting,
  type Progress,
  pathOf,
  type Review,
  VERDICTS,
} from "@belay/insights";
import { range } from "d3-array";
import { LOOKS } from "../../meaning/marks.ts";
import { Badge } from "../../ui/badge.tsx";
import { href } from "../../url/href.ts";
import { Cite, Section } from "../section.tsx";
import { AddAction } from "./action-form.tsx";
import { ActionRow } from "./action-row.tsx";
import type { ActionChoices } from "./choices.ts";
import { Minutes } from "./minutes.tsx";

const COLORS: Partial<Record<Progress["verdict"], string>> = {
  improved: LOOKS.ok.color,
  worsened: LOOKS.failed.color,
  unchanged: LOOKS.partial.color,
};

interface MeetingPanelProps {
  review: Review;
  meeting: Meeting;
  choices: ActionChoices | undefined;
  isPinned: boolean;
}

export function MeetingPanel({ review, meeting, choices, isPinned }: MeetingPanelProps) {
  const { project, timeZone } = review;
  const { actions, ...minutes } = meeting;
  const { week, finalised, versions } = meeting;
  const aside = (
    <>
      {actions.length === 0 && "None"}
      {choices && <AddAction choices={choices} />}
    </>
  );
  const otherVersions = range(1, versions + 1).filter((one) => one !== finalised?.version);
  return (
    <>
      <Section id="actions" title="Action items" aside={aside}>
        <ul>
          {actions.map(({ progress, ...item }) => (
            <ActionRow key={item.id} item={item} choices={choices}>
              <p className="text-xs text-muted">
                {[item.owner, ...historyOf(item, week)].join(" · ")}
              </p>
              {progress && (
                <p className="text-xs/5 text-muted">
                  <Badge color={COLORS[progress.verdict]}>{VERDICTS[progress.verdict]}</Badge>{" "}
                  <Cite href={pathOf(progress.evidence, project)}>
                    {describeProgress(progress)}
                  </Cite>
                </p>
              )}
            </ActionRow>
          ))}
        </ul>
      </Section>
      <Minutes meeting={minutes} isPinned={isPinned}>
        {finalised
          ? describeSnapshot(finalised, timeZone)
          : "Finalising keeps the figures, notes and items as they stand, for good."}
        <span className="flex flex-wrap gap-x-3 *:mt-1 print:hidden">
          {otherVersions.map((version) => (
            <Cite key={version} href={href("/review", { project, week, version: String(version) })}>
              Version {version}
            </Cite>
          ))}
          {isPinned && <Cite href={href("/review", { project, week })}>As it stands now</Cite>}
        </span>
      </Minutes>
    </>
  );
}
