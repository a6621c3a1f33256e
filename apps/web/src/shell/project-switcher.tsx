"use client";

import { DEMO_PROJECT } from "@belay/sdk/conventions";
import { Badge } from "../ui/badge.tsx";
import { Progress } from "../ui/progress.tsx";
import { Select } from "../ui/select.tsx";
import { href } from "../url/href.ts";
import { useNavigate } from "../url/use-navigate.ts";

interface ProjectSwitcherProps {
  project: string;
  projects: readonly string[];
  /** The page to open in the chosen project. */
  path: string;
}

export function ProjectSwitcher({ project, projects, path }: ProjectSwitcherProps) {
  const { pending, open } = useNavigate();
  const options = [...new Set([project, ...projects])].sort().map((name) => ({
    value: name,
    label: (
      <span className="flex items-center gap-2">
        <span className="truncate">{name}</span>
        {name === DEMO_PROJECT && <Badge>Simulated</Badge>}
      </span>
    ),
  }));
  return (
    <>
      <Select
        label="Project"
        value={project}
        options={options}
        onChange={(chosen) => open(href(path, { project: chosen }))}
      />
      <Progress pending={pending} />
    </>
  );
}
