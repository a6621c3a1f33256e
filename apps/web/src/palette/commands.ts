import { Bot, Box, ListTree, type LucideIcon, Search, Wrench } from "lucide-react";
import { SECTIONS, type SectionPath } from "../shell/sections.ts";
import { href, traceHref, tracesHref } from "../url/href.ts";
import { agentHref, toolHref } from "../url/named-href.ts";
import { applyTheme, THEMES } from "../viewer/theme.ts";
import type { Names } from "./use-names.ts";

export interface Place {
  section: SectionPath;
  project: string;
  projects: readonly string[];
}

export interface Command {
  label: string;
  icon: LucideIcon;
  /** An address to open, or something to do. */
  action: string | (() => void);
}

interface CommandGroup {
  heading: string;
  commands: Command[];
}

const MAX_IN_GROUP = 20;
const TRACE_ID = /^[0-9a-f]{32}$/i;

/** The commands whose label has every typed word, then what can be done with the text itself. */
export function commandsFor(typed: string, place: Place, names?: Names): CommandGroup[] {
  const text = typed.trim();
  const words = text.toLowerCase().split(/\s+/);
  const matching = namedCommands(place, names).map(({ heading, commands }) => ({
    heading,
    commands: commands
      .filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)))
      .slice(0, MAX_IN_GROUP),
  }));
  const find = { heading: "Find", commands: text ? [findCommand(text, place)] : [] };
  return [...matching, find].filter(({ commands }) => commands.length > 0);
}

function namedCommands({ section, project, projects }: Place, names?: Names): CommandGroup[] {
  const pages = SECTIONS.map(({ path, ...page }) => ({ ...page, action: href(path, { project }) }));
  const pagesOf = (labels: string[] | undefined, icon: LucideIcon, hrefOf: typeof toolHref) =>
    (labels ?? []).map((label) => ({ label, icon, action: hrefOf(label, { project }) }));
  const others = projects
    .filter((name) => name !== project)
    .map((name) => ({ label: name, icon: Box, action: href(section, { project: name }) }));
  const themes = THEMES.map(({ key, ...theme }) => ({ ...theme, action: () => applyTheme(key) }));
  return [
    { heading: "Pages", commands: pages },
    { heading: "Agents", commands: pagesOf(names?.agents, Bot, agentHref) },
    { heading: "Tools", commands: pagesOf(names?.tools, Wrench, toolHref) },
    { heading: "Projects", commands: others },
    { heading: "Theme", commands: themes },
  ];
}

function findCommand(text: string, { project }: Place): Command {
  if (TRACE_ID.test(text)) {
    return { label: `Open trace ${text}`, icon: ListTree, action: traceHref(text, { project }) };
  }
  const action = tracesHref({ project, q: text });
  return { label: `Search traces for “${text}”`, icon: Search, action };
}
