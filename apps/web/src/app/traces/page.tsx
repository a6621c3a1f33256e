import type { Metadata } from "next";
import { listKeys } from "../../lists/list-page.tsx";
import { ProjectPage } from "../../shell/project-page.tsx";
import { renderTraceList } from "../../trace-list/trace-list.tsx";
import type { RawSearch } from "../../url/parse.ts";

export const metadata: Metadata = { title: "Traces" };

export default function TracesPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/traces"
      searchParams={searchParams}
      keys={listKeys("trace")}
      render={renderTraceList}
    />
  );
}
