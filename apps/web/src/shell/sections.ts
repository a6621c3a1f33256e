import {
  ChartLine,
  ClipboardCheck,
  FileCheck,
  Inbox,
  ListTree,
  MessagesSquare,
  Settings,
  Target,
  Wrench,
} from "lucide-react";

/** The navigation, and the palette's pages. */
export const SECTIONS = [
  { path: "/", label: "Overview", icon: ChartLine },
  { path: "/traces", label: "Traces", icon: ListTree },
  { path: "/calls", label: "Calls", icon: Wrench },
  { path: "/sessions", label: "Sessions", icon: MessagesSquare },
  { path: "/handoffs", label: "Handoffs", icon: Inbox },
  { path: "/review", label: "Review", icon: ClipboardCheck },
  { path: "/contracts", label: "Contracts", icon: FileCheck },
  { path: "/objectives", label: "Objectives", icon: Target },
  { path: "/settings", label: "Settings", icon: Settings },
] as const;

export type SectionPath = (typeof SECTIONS)[number]["path"];

/** How many things in a section wait for a person. */
export type SectionCounts = Partial<Record<SectionPath, number>>;
