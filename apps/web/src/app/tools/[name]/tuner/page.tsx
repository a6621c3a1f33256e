import { type SubjectPageProps, subjectMetadata } from "../../../../charts/subject.ts";
import { ProjectPage } from "../../../../shell/project-page.tsx";
import { renderTuner, TUNER_KEYS } from "../../../../tuner/tuner.tsx";

export const generateMetadata = subjectMetadata;

export default async function TunerPage({ params, searchParams }: SubjectPageProps) {
  const { name } = await params;
  return (
    <ProjectPage
      section="/"
      searchParams={searchParams}
      keys={TUNER_KEYS}
      render={(context) => renderTuner(name, context)}
    />
  );
}
