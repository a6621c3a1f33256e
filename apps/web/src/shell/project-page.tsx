import { DEFAULT_PROJECT } from "@belay/sdk/conventions";
import { projectParams } from "@belay/server/params";
import type { ProjectSettings, ProjectView, Visit } from "@belay/store/views";
import { DatabaseZap, Link2Off, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { SessionProvider } from "../access/session-provider.tsx";
import { AuthorProvider } from "../changes/author-provider.tsx";
import { getHost } from "../data/host.ts";
import { explainOrThrow, type Problem } from "../data/problem.ts";
import type { TimeFormat } from "../format/times.ts";
import { ImportProvider } from "../import/import-provider.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { href, type Search } from "../url/href.ts";
import { parseParams, pickSearch, type RawSearch } from "../url/parse.ts";
import { readViewer } from "../viewer/read-viewer.ts";
import { AppShell } from "./app-shell.tsx";
import { RetryButton } from "./retry-button.tsx";
import type { SectionCounts, SectionPath } from "./sections.ts";

export interface PageContext {
  queries: ReturnType<typeof getHost>["queries"];
  project: string;
  projects: readonly ProjectView[];
  settings: ProjectSettings;
  visit: Visit;
  search: Search;
  time: TimeFormat;
}

interface ProjectPageProps {
  section: SectionPath;
  searchParams: Promise<RawSearch>;
  /** The search parameters that the page reads, besides `project`. */
  keys: readonly string[];
  /** Runs every query of the page, so that one handler sees all their failures. */
  render(context: PageContext): Promise<ReactNode>;
}

/** What every page shares: the project, the shell, and a plain account of known failures. */
export async function ProjectPage({ section, searchParams, keys, render }: ProjectPageProps) {
  const [raw, { name, time }] = await Promise.all([searchParams, readViewer()]);
  const { queries, visit, setStatus } = getHost();
  let project = DEFAULT_PROJECT;
  let projects: ProjectView[] = [];
  const counts: SectionCounts = {};
  let content: ReactNode;
  try {
    project = parseParams(projectParams, pickSearch(raw, ["project"])).project;
    let settings: ProjectSettings;
    [projects, settings, counts["/handoffs"]] = await Promise.all([
      queries.listProjects(),
      queries.getSettings({ project }),
      queries.countUnresolvedHandoffs({ project }),
    ]);
    const search = { project, ...pickSearch(raw, keys) };
    content = await render({ queries, project, projects, settings, visit, search, time });
  } catch (error) {
    const problem = explainOrThrow(error);
    setStatus(problem.status);
    content = <ProblemState problem={problem} home={href(section, { project })} />;
  }
  const names = projects.map(({ name }) => name);
  return (
    <SessionProvider visit={visit}>
      <AuthorProvider project={project} name={visit.user?.email ?? name}>
        <AppShell
          counts={counts}
          section={section}
          project={project}
          projects={names}
          timeZone={time.timeZone}
        >
          <ImportProvider project={project}>{content}</ImportProvider>
        </AppShell>
      </AuthorProvider>
    </SessionProvider>
  );
}

const PROBLEM_HEADINGS = {
  400: { icon: Link2Off, title: "This link is not valid" },
  404: { icon: SearchX, title: "Not found" },
  503: { icon: DatabaseZap, title: "Belay cannot read its data" },
};

function ProblemState({ problem: { status, message }, home }: { problem: Problem; home: string }) {
  const action =
    status === 503 ? <RetryButton /> : <ButtonLink href={home}>Start again</ButtonLink>;
  return (
    <EmptyState heading="h1" {...PROBLEM_HEADINGS[status]} actions={action}>
      {message}
    </EmptyState>
  );
}
