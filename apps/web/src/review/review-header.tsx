import type { ReviewWithMeeting } from "@belay/insights";
import { describePeriods } from "@belay/insights/markdown";
import { Download, Lock } from "lucide-react";
import { LOOKS } from "../meaning/marks.ts";
import { PageHeader } from "../shell/page-header.tsx";
import { Badge } from "../ui/badge.tsx";
import { BUTTON } from "../ui/button.tsx";
import { href, type Search } from "../url/href.ts";
import { PrintButton } from "./print-button.tsx";
import { WeekPicker } from "./week-picker.tsx";

interface ReviewHeaderProps {
  review: ReviewWithMeeting;
  search: Search;
}

export function ReviewHeader({ review, search }: ReviewHeaderProps) {
  const { project, week, inProgress, meeting } = review;
  const title = (
    <>
      Review<span className="hidden print:inline"> of {project}</span>
      {week && <span className="font-normal text-muted"> {week}</span>}
    </>
  );
  const state = meeting?.finalised ? (
    <Badge color={LOOKS.ok.color}>
      <Lock />
      Finalised
    </Badge>
  ) : (
    inProgress && <Badge color={LOOKS.partial.color}>In progress</Badge>
  );
  return (
    <div className="flex flex-col gap-1 max-md:gap-3">
      <PageHeader title={title} subtitle={state}>
        <div className="contents print:hidden">
          <WeekPicker review={review} />
          <a download href={href("/api/v1/review/markdown", search)} className={BUTTON}>
            <Download />
            Markdown
          </a>
          <PrintButton />
        </div>
      </PageHeader>
      <p className="text-muted">{describePeriods(review)}</p>
    </div>
  );
}
