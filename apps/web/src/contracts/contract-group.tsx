import { formatCount } from "@belay/insights/numbers";
import type { FailurePlan } from "@belay/sdk/protocol";
import { Fragment, type ReactNode } from "react";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { Card, CardHeader } from "../ui/card.tsx";
import { RowLink } from "../ui/list-table.tsx";
import { toolHref } from "../url/named-href.ts";

export interface ToolContract {
  name: string;
  version: string;
  description?: string;
  /** Absent for a tool that is known only from traces. */
  plan?: FailurePlan;
}

interface ContractGroupProps {
  title: string;
  tools: readonly ToolContract[];
  project: string;
  /** What the tools have in common. */
  children: ReactNode;
}

export function ContractGroup({ title, tools, project, children }: ContractGroupProps) {
  if (tools.length === 0) return null;
  const heading = (
    <>
      {title} <span className="font-normal text-muted">{formatCount(tools.length)}</span>
    </>
  );
  return (
    <Card aria-label={title} className="overflow-hidden">
      <CardHeader title={heading}>
        <p className="text-xs text-muted">{children}</p>
      </CardHeader>
      <ul>
        {tools.map((tool) => (
          <ContractRow
            key={JSON.stringify([tool.name, tool.version])}
            {...tool}
            project={project}
          />
        ))}
      </ul>
    </Card>
  );
}

function ContractRow({
  name,
  version,
  description,
  plan,
  project,
}: ToolContract & { project: string }) {
  return (
    <li className="row relative grid grid-cols-1 gap-x-8 gap-y-2 px-4 py-2.5 wrap-anywhere md:grid-cols-[minmax(0,1fr)_minmax(0,2fr)]">
      <div>
        <RowLink href={toolHref(name, { project })}>
          <span className="font-medium">{name}</span>{" "}
          {version && <span className="ml-1 text-xs text-muted">version {version}</span>}
        </RowLink>
        {plan && <p className="text-muted">{plan.kind}</p>}
        {description && <p className="line-clamp-1 text-muted">{description}</p>}
      </div>
      {plan && <Plan {...plan} />}
    </li>
  );
}

function Plan({ tries, outcomes }: FailurePlan) {
  return (
    <dl className="grid content-start gap-x-4 sm:grid-cols-[7.5rem_minmax(0,1fr)] max-sm:[&>dd]:mb-1.5">
      <dt className="text-muted">Tries</dt>
      <dd>{tries}</dd>
      {outcomes.map(({ when, happens, decided }) => (
        <Fragment key={when}>
          <dt className="text-muted">{when}</dt>
          <dd className="flex flex-wrap items-center gap-x-2">
            {happens}
            {!decided && <MarkBadges marks={[{ kind: "caution", label: "By default" }]} />}
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
