import { Globe } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "../ui/link.tsx";
import { href, overviewHref } from "../url/href.ts";
import { ProjectSwitcher } from "./project-switcher.tsx";
import { TimeZoneSync } from "./time-zone-sync.tsx";

const SECTIONS = [
  { path: "/", label: "Overview" },
  { path: "/traces", label: "Traces" },
] as const;

export type SectionPath = (typeof SECTIONS)[number]["path"];

interface AppShellProps {
  section: SectionPath;
  project: string;
  projects: readonly string[];
  timeZone: string;
  children: ReactNode;
}

const COLUMN = "mx-auto w-full max-w-400 px-4 sm:px-6";

export function AppShell({ section, project, projects, timeZone, children }: AppShellProps) {
  return (
    <>
      <header className="border-b bg-surface">
        <div className={`${COLUMN} flex flex-wrap items-center gap-x-4`}>
          <Link
            href={overviewHref({ project })}
            className="flex h-12 items-center gap-2 text-base font-semibold tracking-tight"
          >
            <span className="size-6 bg-[url(/icon.svg)]" />
            Belay
          </Link>
          <ProjectSwitcher project={project} projects={projects} path={section} />
          <nav aria-label="Sections" className="-mb-px flex gap-5 max-sm:w-full sm:ml-2">
            {SECTIONS.map(({ path, label }) => (
              <Link
                key={path}
                href={href(path, { project })}
                aria-current={path === section ? "page" : undefined}
                className="flex h-9 items-center border-b-2 border-transparent font-medium text-muted hover:text-ink aria-[current]:border-ink aria-[current]:text-ink sm:h-12"
              >
                {label}
              </Link>
            ))}
          </nav>
          <p className="ml-auto flex items-center gap-1.5 text-xs text-muted max-md:hidden">
            <Globe />
            Times in {timeZone.replaceAll("_", " ")}
          </p>
        </div>
      </header>
      <main className={`${COLUMN} flex flex-col gap-4 py-5`}>{children}</main>
      <TimeZoneSync timeZone={timeZone} />
    </>
  );
}
