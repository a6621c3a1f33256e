/** The cells that the lists share. */

import { formatCount, NO_VALUE } from "@belay/insights/numbers";
import type { ReactNode } from "react";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import type { Mark } from "../meaning/marks.ts";
import { Cell } from "../ui/table.tsx";
import type { Dated } from "./dated.ts";
import { withoutJson } from "./without-json.ts";

/** Names of the usual length leave the text after them in one column. */
export function Title({ name, about }: { name: string; about: (string | null)[] }) {
  const parts = about.flatMap((text) => (text ? withoutJson(text) : []));
  return (
    <>
      <span className="mr-1.5 font-medium text-ink md:inline-block md:min-w-32">{name}</span>{" "}
      {parts.join(" · ")}
    </>
  );
}

export function StatusCell({ marks }: { marks: Mark[] }) {
  return (
    <Cell>
      <div className="flex gap-1 max-md:flex-wrap">
        <MarkBadges marks={marks} />
      </div>
    </Cell>
  );
}

/** Left out on a phone. */
export function FigureCell({ children }: { children: ReactNode }) {
  return (
    <Cell numeric className="max-md:hidden">
      {children}
    </Cell>
  );
}

export function TokensCell({
  inputTokens,
  outputTokens,
}: Record<"inputTokens" | "outputTokens", number>) {
  const tokens = inputTokens + outputTokens;
  return <FigureCell>{tokens > 0 ? formatCount(tokens) : NO_VALUE}</FigureCell>;
}

export function StartCell({ row }: { row: Dated<unknown> }) {
  return (
    <Cell numeric className="text-muted">
      <time dateTime={row.startedAt}>{row.startedText}</time>
    </Cell>
  );
}
