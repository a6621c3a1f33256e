import type { Metadata } from "next";
import { REVIEW_KEYS, renderReview } from "../../review/review.tsx";
import { ProjectPage } from "../../shell/project-page.tsx";
import type { RawSearch } from "../../url/parse.ts";
import "../../review/print.css";

export const metadata: Metadata = { title: "Review" };

export default function ReviewPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/review"
      searchParams={searchParams}
      keys={REVIEW_KEYS}
      render={renderReview}
    />
  );
}
