import type { Metadata } from "next";
import { OVERVIEW_KEYS, renderOverview } from "../overview/overview.tsx";
import { ProjectPage } from "../shell/project-page.tsx";
import type { RawSearch } from "../url/parse.ts";

// A layout's title template does not reach the page of its own segment.
export const metadata: Metadata = { title: "Overview · Belay" };

export default function OverviewPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/"
      searchParams={searchParams}
      keys={OVERVIEW_KEYS}
      render={renderOverview}
    />
  );
}
