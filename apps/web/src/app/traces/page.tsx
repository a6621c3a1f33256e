import type { Metadata } from "next";
import { ProjectPage } from "../../shell/project-page.tsx";
import { renderTraceList, TRACE_LIST_KEYS } from "../../trace-list/trace-list.tsx";
import type { RawSearch } from "../../url/parse.ts";

export const metadata: Metadata = { title: "Traces" };

export default function TracesPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/traces"
      searchParams={searchParams}
      keys={TRACE_LIST_KEYS}
      render={renderTraceList}
    />
  );
}
