import type { Metadata } from "next";
import { listKeys } from "../../lists/list-page.tsx";
import { renderSessionList } from "../../lists/sessions/session-list.tsx";
import { ProjectPage } from "../../shell/project-page.tsx";
import type { RawSearch } from "../../url/parse.ts";

export const metadata: Metadata = { title: "Sessions" };

export default function SessionsPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/sessions"
      searchParams={searchParams}
      keys={listKeys("session")}
      render={renderSessionList}
    />
  );
}
