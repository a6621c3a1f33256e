import type { Metadata } from "next";
import { renderHandoff } from "../../../handoff/handoff.tsx";
import { ProjectPage } from "../../../shell/project-page.tsx";
import type { RawSearch } from "../../../url/parse.ts";

export const metadata: Metadata = { title: "Handoff" };

interface HandoffPageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<RawSearch>;
}

export default async function HandoffPage({ params, searchParams }: HandoffPageProps) {
  const { id } = await params;
  return (
    <ProjectPage
      section="/handoffs"
      searchParams={searchParams}
      keys={[]}
      render={(context) => renderHandoff(id, context)}
    />
  );
}
