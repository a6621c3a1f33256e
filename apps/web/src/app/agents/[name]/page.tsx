import { AGENT_KEYS, renderAgent } from "../../../agent/agent.tsx";
import { type SubjectPageProps, subjectMetadata } from "../../../charts/subject.ts";
import { ProjectPage } from "../../../shell/project-page.tsx";

export const generateMetadata = subjectMetadata;

export default async function AgentPage({ params, searchParams }: SubjectPageProps) {
  const { name } = await params;
  return (
    <ProjectPage
      section="/"
      searchParams={searchParams}
      keys={AGENT_KEYS}
      render={(context) => renderAgent(name, context)}
    />
  );
}
