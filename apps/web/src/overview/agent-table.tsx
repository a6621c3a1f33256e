"use client";

import { RUN_OUTCOMES } from "@belay/sdk/conventions";
import type { AgentFigures } from "@belay/store/views";
import { CountLink, FigureCell, NameCell } from "../charts/figure-links.tsx";
import { FigureTable } from "../charts/figure-table.tsx";
import { listLink, slowerThan, tracesOf } from "../charts/filters.ts";
import type { ScopeLinks } from "../charts/scope.ts";
import { type Packed, unpack } from "../data/packed.ts";
import { Row } from "../ui/table.tsx";
import { agentHref } from "../url/named-href.ts";

const COLUMNS = ["Agent", "Runs", "Completed", "Success", "Steps per run", "Tokens", "p95"];

interface AgentTableProps {
  agents: Packed<AgentFigures[]>;
  scope: ScopeLinks;
}

export function AgentTable({ agents: packed, scope }: AgentTableProps) {
  const agents = unpack(packed);
  if (agents.length === 0) return null;
  return (
    <FigureTable title="Agents" columns={COLUMNS}>
      {agents.map((agent) => {
        const { name, runs, outcomes, durationMs } = agent;
        const traces = listLink("/traces", { ...scope.list, ...tracesOf(agent) });
        return (
          <Row key={name}>
            <NameCell name={name} href={agentHref(name, { ...scope.page, agent: undefined })} />
            <FigureCell value={runs} unit="count" href={traces()} />
            <FigureCell
              value={runs > 0 ? outcomes.completed / runs : null}
              unit="percent"
              href={traces({ runOutcome: "completed" })}
            >
              {RUN_OUTCOMES.filter((outcome) => outcome !== "completed").map((runOutcome) => (
                <CountLink
                  key={runOutcome}
                  kind={runOutcome}
                  count={outcomes[runOutcome]}
                  href={traces({ runOutcome })}
                  terse
                />
              ))}
            </FigureCell>
            <FigureCell value={agent.successRate} unit="percent" href={traces({ success: "true" })}>
              <CountLink
                kind="no_success"
                count={agent.nonSuccesses}
                href={traces({ success: "false" })}
                terse
              />
            </FigureCell>
            <FigureCell value={agent.stepsPerRun} unit="compact" href={traces()} />
            <FigureCell
              value={agent.inputTokens + agent.outputTokens}
              unit="compact"
              href={traces()}
            />
            <FigureCell
              value={durationMs.p95}
              unit="duration"
              href={traces(slowerThan(durationMs.p95))}
            />
          </Row>
        );
      })}
    </FigureTable>
  );
}
