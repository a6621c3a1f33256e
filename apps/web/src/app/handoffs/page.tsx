import type { Metadata } from "next";
import { HANDOFF_LIST_KEYS, renderHandoffList } from "../../handoff-list/handoff-list.tsx";
import { ProjectPage } from "../../shell/project-page.tsx";
import type { RawSearch } from "../../url/parse.ts";

export const metadata: Metadata = { title: "Handoffs" };

export default function HandoffsPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/handoffs"
      searchParams={searchParams}
      keys={HANDOFF_LIST_KEYS}
      render={renderHandoffList}
    />
  );
}
