import { writeSections } from "@belay/insights/markdown";
import { versionParams } from "@belay/server/params";
import { reviewParams } from "@belay/server/review-params";
import { isAtLeast } from "../access/roles.ts";
import { NotFoundError } from "../data/problem.ts";
import { AutoRefresh } from "../shell/auto-refresh.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { parseParams } from "../url/parse.ts";
import { Agenda } from "./agenda.tsx";
import { Findings } from "./findings.tsx";
import { choicesOf } from "./meeting/choices.ts";
import { MeetingPanel } from "./meeting/meeting-panel.tsx";
import { ReviewHeader } from "./review-header.tsx";
import { Scorecards } from "./scorecards.tsx";
import { Timeouts } from "./timeouts.tsx";
import { WrittenSection } from "./written-section.tsx";

export const REVIEW_KEYS = ["week", "from", "to", "version"];

/** Often enough to follow a meeting, and each time the whole review is written again. */
const REFRESH_MS = 20_000;
const STACK = "flex min-w-0 flex-col gap-3 print:block print:*:mb-3";

export async function renderReview({ queries, search, visit }: PageContext) {
  const query = { ...parseParams(reviewParams, search), ...parseParams(versionParams, search) };
  const review = await queries.getReviewWithMeeting(query);
  if (!review) throw new NotFoundError(`This review has no version ${query.version}.`);
  const { project, meeting } = review;
  const open = choicesOf(review);
  const choices = isAtLeast(visit.role, "operator") ? open : undefined;
  const { findings, scorecards, timeouts, failures, lesserAnswers, handoffs, trends, ...others } =
    writeSections(review, "");
  const written = (sections: Partial<ReturnType<typeof writeSections>>) =>
    Object.entries(sections).map(([id, blocks]) => (
      <WrittenSection key={id} id={id} blocks={blocks} folded={id === "trends"} />
    ));

  return (
    <div id="review" key={`${project}/${review.week}`} className={STACK}>
      <ReviewHeader review={review} search={search} />
      <Agenda review={review} />
      <div className="grid grid-cols-1 grid-rows-[auto_1fr] items-start gap-3 print:block xl:has-[>aside]:grid-cols-[minmax(0,1fr)_23rem]">
        <div className={STACK}>
          <Findings review={review} choices={choices} />
        </div>
        {meeting && (
          <aside
            aria-label="Meeting"
            className={`${STACK} xl:sticky xl:top-3 xl:row-span-2 xl:max-h-[calc(100dvh-1.5rem)] xl:overflow-y-auto print:static print:max-h-none`}
          >
            <MeetingPanel
              review={review}
              meeting={meeting}
              choices={choices}
              isPinned={query.version !== undefined}
            />
          </aside>
        )}
        <div className={STACK}>
          <Scorecards review={review} />
          {written({ failures, lesserAnswers, handoffs })}
          <Timeouts review={review} />
          {written({ ...others, trends })}
        </div>
      </div>
      {open && <AutoRefresh intervalMs={REFRESH_MS} />}
    </div>
  );
}
