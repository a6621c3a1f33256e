"use client";

import { Globe } from "lucide-react";
import type { ReactNode } from "react";
import { UserMenu } from "../access/user-menu.tsx";
import { AuthorButton } from "../changes/author-button.tsx";
import { PageKeys } from "../keyboard/page-keys.tsx";
import { PaletteButton } from "../palette/palette-button.tsx";
import { Kbd } from "../ui/kbd.tsx";
import { Link } from "../ui/link.tsx";
import { overviewHref } from "../url/href.ts";
import { RecordVisit } from "../url/last-visit.ts";
import { ThemeMenu } from "../viewer/theme-menu.tsx";
import { TimeZoneSync } from "../viewer/time-zone-sync.tsx";
import { ProjectSwitcher } from "./project-switcher.tsx";
import { SectionNav } from "./section-nav.tsx";
import type { SectionCounts, SectionPath } from "./sections.ts";

interface AppShellProps {
  section: SectionPath;
  project: string;
  projects: readonly string[];
  counts: SectionCounts;
  timeZone: string;
  children: ReactNode;
}

const COLUMN = "mx-auto w-full max-w-400 px-4 sm:px-6";

export function AppShell(props: AppShellProps) {
  const { section, project, projects, counts, timeZone, children } = props;
  return (
    <div className="flex min-h-dvh flex-col">
      <header className="border-b bg-surface">
        <div className={`${COLUMN} flex flex-wrap items-center gap-x-3`}>
          <Link
            href={overviewHref({ project })}
            className="flex h-12 items-center gap-2 text-base font-semibold tracking-tight"
          >
            <span className="size-6 bg-[url(/icon.svg)]" />
            <span className="max-sm:sr-only">Belay</span>
          </Link>
          <div className="flex min-w-0 max-lg:flex-1">
            <ProjectSwitcher project={project} projects={projects} path={section} />
          </div>
          <SectionNav section={section} project={project} counts={counts} />
          <div className="-mr-1.5 ml-auto flex items-center gap-1">
            <PaletteButton section={section} project={project} projects={projects} />
            <ThemeMenu />
            <UserMenu />
          </div>
        </div>
      </header>
      <main className={`${COLUMN} flex grow flex-col gap-4 py-5`}>{children}</main>
      <footer className={`${COLUMN} flex items-center gap-4 pb-4 text-xs text-muted`}>
        <p className="flex shrink-0 items-center gap-1.5">
          <Globe />
          Times in {timeZone.replaceAll("_", " ")}
        </p>
        <AuthorButton />
        <span className="grow" />
        <KeyHint keys={["j", "k"]} action="Move" />
        <KeyHint keys={["/"]} action="Search" />
        <KeyHint keys={["Esc"]} action="Back" />
      </footer>
      <PageKeys />
      <RecordVisit section={section} project={project} />
      <TimeZoneSync timeZone={timeZone} />
    </div>
  );
}

function KeyHint({ keys, action }: { keys: string[]; action: string }) {
  return (
    <p className="flex items-center gap-1 max-md:hidden">
      {keys.map((key) => (
        <Kbd key={key}>{key}</Kbd>
      ))}
      {action}
    </p>
  );
}
