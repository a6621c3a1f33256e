"use client";

import { formatCount, formatCountOf, formatDuration, formatPercent } from "@belay/insights/numbers";
import type { StrategyFigures } from "@belay/store/views";
import type { ReactNode } from "react";
import { CountLink } from "../charts/figure-links.tsx";
import { FAILURE_KINDS, type ListLink, listLink } from "../charts/filters.ts";
import { Plot } from "../charts/plot.tsx";
import type { Axis } from "../charts/plot-data.ts";
import { type Packed, unpack } from "../data/packed.ts";
import { MarkLabel } from "../meaning/mark-badges.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { Card, CardHeader } from "../ui/card.tsx";
import { Link } from "../ui/link.tsx";
import type { Search } from "../url/href.ts";
import { activationPlot, completenessPlot, latencyPlot } from "./strategy-plots.ts";

interface StrategyCardProps {
  strategy: Packed<StrategyFigures>;
  /** How many the tool had. */
  calls: number;
  axis: Axis;
  search: Search;
}

export function StrategyCard({ strategy: packed, calls, axis, search: ofTool }: StrategyCardProps) {
  const strategy = unpack(packed);
  const { name, reached, attempts, hedges, meanCompleteness, latencyMs } = strategy;
  if (attempts === 0 && strategy.skipped.circuit_open === 0) return null;
  const search = { ...ofTool, strategy: name };
  const list = listLink("/calls", search);
  const title = (
    <>
      <span className="font-normal text-muted">Strategy</span>{" "}
      <span className="wrap-anywhere">{name}</span>
    </>
  );
  return (
    <Card aria-label={`Strategy ${name}`}>
      <CardHeader title={title}>
        <Link href={list()} className="text-xs text-muted hover:text-ink hover:underline">
          {formatCountOf(attempts, "attempt")} in {formatCountOf(reached, "call")}
          {hedges > 0 && `, ${formatCountOf(hedges, "hedge")} among them`}
        </Link>
      </CardHeader>
      <div className="grid gap-x-8 gap-y-4 border-t px-4 py-3 md:grid-cols-2 xl:grid-cols-[4fr_3fr_4fr_5fr]">
        <Panel
          title="Activation"
          figure={`${formatPercent(reached / calls)} of calls`}
          href={list()}
        >
          <Plot size="small" plot={activationPlot(strategy, axis, search)} />
          <span className="pl-9 empty:hidden">
            <CountLink
              kind="error"
              label="skipped, circuit open"
              count={strategy.skipped.circuit_open}
              href={list({ skip: "circuit_open" })}
            />
          </span>
        </Panel>
        <Panel title="Failure modes">
          <FailureModes strategy={strategy} list={list} />
        </Panel>
        {meanCompleteness === null ? (
          <Panel title="Completeness">
            <Blank>Not reported</Blank>
          </Panel>
        ) : (
          <Panel
            title="Completeness"
            figure={`${formatPercent(meanCompleteness)} mean`}
            href={list({ attemptMaxCompleteness: "1" })}
          >
            <Plot size="small" plot={completenessPlot(strategy, search)} />
          </Panel>
        )}
        {attempts > 0 && (
          <Panel
            title="Latency"
            figure={`${formatDuration(latencyMs.p95)} p95`}
            href={list({ attemptMinMs: String(latencyMs.p95) })}
          >
            <Plot size="small" plot={latencyPlot(strategy, search)} />
          </Panel>
        )}
      </div>
    </Card>
  );
}

interface PanelProps {
  title: string;
  figure?: string;
  href?: string;
  children: ReactNode;
}

function Panel({ title, figure, href, children }: PanelProps) {
  return (
    <div className="flex min-w-0 flex-col">
      <div className="mb-4 flex justify-between gap-3 text-xs">
        <h3 className="text-muted">{title}</h3>
        {href && (
          <Link href={href} className="font-medium tabular-nums hover:underline">
            {figure}
          </Link>
        )}
      </div>
      {children}
    </div>
  );
}

function Blank({ children }: { children: string }) {
  return <p className="flex grow items-center justify-center pb-6 text-muted">{children}</p>;
}

function FailureModes({ strategy, list }: { strategy: StrategyFigures; list: ListLink }) {
  const counts = strategy.callsWithFailure;
  const met = FAILURE_KINDS.filter((kind) => counts[kind] > 0).sort(
    (a, b) => counts[b] - counts[a],
  );
  const [commonest] = met;
  if (!commonest) return <Blank>No attempt failed</Blank>;
  return (
    <ul className="space-y-2 text-xs">
      {met.map((failure) => (
        <li key={failure}>
          <Link href={list({ failure })} className="block hover:underline">
            <span className="flex justify-between gap-3 tabular-nums">
              <MarkLabel kind={failure} /> {formatCount(counts[failure])}
            </span>
            <span
              className="mt-1 block h-1 min-w-1 rounded-full"
              style={{
                width: `${(100 * counts[failure]) / counts[commonest]}%`,
                background: LOOKS[failure].color,
              }}
            />
          </Link>
        </li>
      ))}
    </ul>
  );
}
