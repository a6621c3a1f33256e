import type { Metadata } from "next";
import { renderObjectives } from "../../objectives/objectives.tsx";
import { ProjectPage } from "../../shell/project-page.tsx";
import type { RawSearch } from "../../url/parse.ts";

export const metadata: Metadata = { title: "Objectives" };

export default function ObjectivesPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/objectives"
      searchParams={searchParams}
      keys={[]}
      render={renderObjectives}
    />
  );
}
