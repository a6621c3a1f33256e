import { type SubjectPageProps, subjectMetadata } from "../../../charts/subject.ts";
import { ProjectPage } from "../../../shell/project-page.tsx";
import { renderTool, TOOL_KEYS } from "../../../tool/tool.tsx";

export const generateMetadata = subjectMetadata;

export default async function ToolPage({ params, searchParams }: SubjectPageProps) {
  const { name } = await params;
  return (
    <ProjectPage
      section="/"
      searchParams={searchParams}
      keys={TOOL_KEYS}
      render={(context) => renderTool(name, context)}
    />
  );
}
