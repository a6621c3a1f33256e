import { Attr } from "@belay/sdk/conventions";
import type { AgentView } from "@belay/store/views";
import { CountLink, FigureCell, NameCell } from "../charts/figure-links.tsx";
import { FigureTable } from "../charts/figure-table.tsx";
import { FAILURE_KINDS, type ListLink } from "../charts/filters.ts";
import { Cell, Row } from "../ui/table.tsx";

const having = (key: string, value: string) => ({ attribute: `${key}=${value}` });

export function ModelTables({ agent, traces }: { agent: AgentView; traces: ListLink }) {
  const { models, failover } = agent;
  return (
    <div className="flex flex-col gap-4 *:flex-1 empty:hidden xl:flex-row">
      {models.length > 0 && (
        <FigureTable
          title="Models"
          columns={["Model", "Calls", "Errors", "Tokens in", "Tokens out", "p95"]}
        >
          {models.map(({ name, calls, errors, inputTokens, outputTokens, latencyMs }) => {
            const href = traces({ payload: name });
            return (
              <Row key={name}>
                <NameCell name={name || "Unnamed"} href={href} />
                <FigureCell value={calls} unit="count" href={href} />
                <FigureCell value={errors} unit="count" href={href} />
                <FigureCell value={inputTokens} unit="compact" href={href} />
                <FigureCell value={outputTokens} unit="compact" href={href} />
                <FigureCell value={latencyMs.p95} unit="duration" href={href} />
              </Row>
            );
          })}
        </FigureTable>
      )}
      {failover.length > 0 && (
        <FigureTable
          title="Failover chain"
          columns={["Model", "Attempts", "Answered", "Failures", "p95"]}
        >
          {failover.map(({ name, attempts, answered, failures, latencyMs }) => {
            const href = traces(having(Attr.strategy, name));
            return (
              <Row key={name}>
                <NameCell name={name} href={href} />
                <FigureCell value={attempts} unit="count" href={href} />
                <FigureCell
                  value={answered}
                  unit="count"
                  href={traces(having(Attr.servedBy, name))}
                />
                <Cell>
                  <span className="flex h-5 items-center justify-end gap-2.5 text-muted">
                    {FAILURE_KINDS.map((kind) => (
                      <CountLink key={kind} kind={kind} count={failures[kind]} href={href} terse />
                    ))}
                    {!Object.values(failures).some(Boolean) && 0}
                  </span>
                </Cell>
                <FigureCell value={latencyMs.p95} unit="duration" href={href} />
              </Row>
            );
          })}
        </FigureTable>
      )}
    </div>
  );
}
