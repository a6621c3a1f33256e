import { OUTCOMES } from "@belay/sdk/conventions";
import { X } from "lucide-react";
import { MarkIcon } from "../meaning/mark-badges.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { Link } from "../ui/link.tsx";
import { type Search, tracesHref } from "../url/href.ts";
import { ParamSelect } from "../url/param-select.tsx";
import { ToolSelect } from "../url/tool-select.tsx";
import { SearchBox } from "./search-box.tsx";

const OUTCOME_OPTIONS = [
  { value: undefined, label: "Any call outcome" },
  ...OUTCOMES.map((outcome) => ({
    value: outcome,
    label: (
      <span className="flex items-center gap-1.5">
        <MarkIcon kind={outcome} />
        {LOOKS[outcome].label}
      </span>
    ),
  })),
];

const FALLBACK_OPTIONS = [
  { value: undefined, label: "Any strategy" },
  { value: "true", label: "Fallback started" },
  { value: "false", label: "Primary only" },
];

export function TraceFilters({ tools, search }: { tools: { name: string }[]; search: Search }) {
  const { q, tool, outcome, fallback, ...unfiltered } = search;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <SearchBox search={search} />
      <ToolSelect tools={tools} search={search} />
      <ParamSelect label="Call outcome" name="outcome" search={search} options={OUTCOME_OPTIONS} />
      <ParamSelect label="Fallback" name="fallback" search={search} options={FALLBACK_OPTIONS} />
      {(q || tool || outcome || fallback) && (
        <Link
          href={tracesHref(unfiltered)}
          className="flex h-8 items-center gap-1 px-1.5 text-muted hover:text-ink"
        >
          <X /> Clear
        </Link>
      )}
    </div>
  );
}
