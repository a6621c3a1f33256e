import type { Metadata } from "next";
import { renderCallList } from "../../lists/calls/call-list.tsx";
import { listKeys } from "../../lists/list-page.tsx";
import { ProjectPage } from "../../shell/project-page.tsx";
import type { RawSearch } from "../../url/parse.ts";

export const metadata: Metadata = { title: "Calls" };

export default function CallsPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/calls"
      searchParams={searchParams}
      keys={listKeys("call")}
      render={renderCallList}
    />
  );
}
