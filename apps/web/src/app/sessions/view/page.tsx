import type { Metadata } from "next";
import { renderSession, SESSION_KEYS } from "../../../lists/sessions/session.tsx";
import { ProjectPage } from "../../../shell/project-page.tsx";
import type { RawSearch } from "../../../url/parse.ts";

export const metadata: Metadata = { title: "Session" };

export default function SessionPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/sessions"
      searchParams={searchParams}
      keys={SESSION_KEYS}
      render={renderSession}
    />
  );
}
