import { formatCount, formatPercent } from "@belay/insights/numbers";
import { OUTCOMES, SKIP_REASONS } from "@belay/sdk/conventions";
import type { CallFigures, StrategyFigures } from "@belay/store/views";
import { sum } from "d3-array";
import type { ReactNode } from "react";
import { CountLink } from "../charts/figure-links.tsx";
import { FAILURE_KINDS, type ListLink } from "../charts/filters.ts";
import type { TimeFormat } from "../format/times.ts";
import { LOOKS, SKIP_LABELS } from "../meaning/marks.ts";
import { Card, CardHeader } from "../ui/card.tsx";
import { Link } from "../ui/link.tsx";
import { Cell, HeaderCell, Row, Table } from "../ui/table.tsx";
import { Breaker } from "./breaker.tsx";

interface FunnelProps {
  strategies: readonly StrategyFigures[];
  total: CallFigures;
  calls: ListLink;
  time: TimeFormat;
}

const COLUMNS = ["Reached", "Served", "Failed", "Skipped", "Breaker"];

export function Funnel({ strategies, total, calls, time }: FunnelProps) {
  return (
    <Card>
      <CardHeader title="Chain">
        <p className="flex flex-wrap items-center gap-x-3 text-xs text-muted">
          Calls ended
          {OUTCOMES.map((outcome) => (
            <CountLink
              key={outcome}
              kind={outcome}
              count={total.outcomes[outcome]}
              href={calls({ outcome })}
            />
          ))}
        </p>
      </CardHeader>
      {strategies.length > 0 ? (
        <Table aria-label="Chain">
          <thead className="border-t">
            <tr>
              <HeaderCell>Strategy</HeaderCell>
              <HeaderCell className="w-1/4 max-md:hidden">Share of calls</HeaderCell>
              {COLUMNS.map((label) => (
                <HeaderCell key={label}>{label}</HeaderCell>
              ))}
            </tr>
          </thead>
          <tbody>
            {strategies.map((strategy, tier) => (
              <Tier key={strategy.name} {...{ strategy, tier, calls, time }} total={total.calls} />
            ))}
          </tbody>
        </Table>
      ) : (
        <p className="border-t px-4 py-3 text-muted">
          These calls name no strategy. A tool defined with Belay's SDK shows its fallback chain
          here.
        </p>
      )}
    </Card>
  );
}

interface TierProps extends Pick<FunnelProps, "calls" | "time"> {
  strategy: StrategyFigures;
  tier: number;
  total: number;
}

function Tier({ strategy, tier, total, calls, time }: TierProps) {
  const { name, reached, served } = strategy;
  const [failed, skipped] = [
    sum(Object.values(strategy.failed)),
    sum(Object.values(strategy.skipped)),
  ];
  const at: ListLink = (filter) => calls({ strategy: name, ...filter });
  const share = (count: number) => formatPercent(count / total);
  const parts = {
    served: { count: served, color: LOOKS[tier === 0 ? "ok" : "fallback"].color },
    failed: { count: failed, color: LOOKS.failed.color },
    // It added to another strategy's answer, had nothing better, or lost a race.
    other: { count: Math.max(0, reached - served - failed), color: "var(--color-faint)" },
    skipped: { count: skipped, color: "var(--color-muted)" },
  };
  return (
    <Row className="align-top">
      <Cell>
        <span className="flex gap-2">
          <span className="text-muted tabular-nums">{tier + 1}</span>
          <Link
            href={at()}
            data-step
            title={name}
            className="max-w-44 truncate font-medium outline-hidden hover:underline"
          >
            {name}
          </Link>
        </span>
      </Cell>
      <Cell className="max-md:hidden">
        <span className="mt-1 flex h-3 min-w-32 gap-px overflow-hidden rounded-xs bg-wash">
          {Object.values(parts).map(
            ({ count, color }) =>
              count > 0 && (
                <span
                  key={color}
                  className="min-w-0.5"
                  style={{ width: `${(100 * count) / total}%`, background: color }}
                />
              ),
          )}
        </span>
      </Cell>
      <Stage count={reached} share={share} href={at({ stage: "tried" })}>
        {parts.other.count > 0 && (
          <span className="text-xs text-muted">
            <Swatch color={parts.other.color} />
            {formatCount(parts.other.count)} not the main answer
          </span>
        )}
      </Stage>
      <Stage {...parts.served} share={share} href={at({ stage: "served" })} />
      <Stage {...parts.failed} share={share} href={at({ stage: "failed" })}>
        {FAILURE_KINDS.map((kind) => (
          <CountLink
            key={kind}
            kind={kind}
            count={strategy.failed[kind]}
            href={at({ failedAs: kind })}
          />
        ))}
      </Stage>
      <Stage {...parts.skipped} share={share} href={at({ stage: "skipped" })}>
        {SKIP_REASONS.map((skip) => (
          <CountLink
            key={skip}
            kind="skipped"
            label={SKIP_LABELS[skip]}
            count={strategy.skipped[skip]}
            href={at({ skip })}
          />
        ))}
      </Stage>
      <Cell>
        <Breaker breaker={strategy.breaker} time={time} />
      </Cell>
    </Row>
  );
}

interface StageProps {
  count: number;
  /** Of its part of the bar. */
  color?: string;
  share(count: number): string;
  href: string;
  /** The reasons. */
  children?: ReactNode;
}

function Stage({ count, color, share, href, children }: StageProps) {
  if (count === 0) return <Cell className="text-muted">0</Cell>;
  return (
    <Cell>
      <span className="flex flex-col items-start gap-0.5 tabular-nums">
        <span>
          {color && <Swatch color={color} />}
          <Link href={href} className="font-medium hover:underline">
            {formatCount(count)}
          </Link>{" "}
          <span className="ml-1 text-xs text-muted">{share(count)}</span>
        </span>
        {children}
      </span>
    </Cell>
  );
}

function Swatch({ color }: { color: string }) {
  return (
    <span
      className="mr-1.75 ml-0.75 inline-block size-2 rounded-xs"
      style={{ background: color }}
    />
  );
}
