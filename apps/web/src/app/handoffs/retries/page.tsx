import type { Metadata } from "next";
import { renderRetryList } from "../../../handoff-list/retry-list.tsx";
import { ProjectPage } from "../../../shell/project-page.tsx";
import type { RawSearch } from "../../../url/parse.ts";

export const metadata: Metadata = { title: "Queued retries" };

export default function RetriesPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/handoffs"
      searchParams={searchParams}
      keys={["cursor"]}
      render={renderRetryList}
    />
  );
}
