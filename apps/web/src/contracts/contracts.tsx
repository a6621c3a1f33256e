import { formatCount } from "@belay/insights/numbers";
import { failurePlan } from "@belay/sdk/protocol";
import { FileCheck } from "lucide-react";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { Card } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { ContractGroup, type ToolContract } from "./contract-group.tsx";

export async function renderContracts({ queries, project }: PageContext) {
  const { contracts, toolsWithoutPolicy } = await queries.getContracts({ project });
  const tools: ToolContract[] = [
    ...contracts.map(({ name, version, description, policy }) => ({
      name,
      version,
      description,
      plan: failurePlan(policy),
    })),
    ...toolsWithoutPolicy,
  ];
  const undecided = tools.filter(({ plan }) => plan && !plan.decided);
  const unknown = tools.filter(({ plan }) => !plan);
  const decided = tools.filter(({ plan }) => plan?.decided);

  if (tools.length === 0) {
    return (
      <>
        <PageHeader title="Contracts" />
        <Card>
          <EmptyState icon={FileCheck} title="No contracts yet">
            A tool's contract, <code>onFailure</code> in <code>defineTool</code>, says what happens
            when it fails. The SDK sends it here when the tool is first called.
          </EmptyState>
        </Card>
      </>
    );
  }
  return (
    <>
      <PageHeader
        title="Contracts"
        subtitle={`${formatCount(decided.length)} of ${formatCount(tools.length)} decided`}
      />
      <ContractGroup title="No decision" tools={undecided} project={project}>
        A default applies until <code>onFailure</code> says otherwise.
      </ContractGroup>
      <ContractGroup title="No contract" tools={unknown} project={project}>
        Seen in traces, but Belay's SDK has sent no policy for them.
      </ContractGroup>
      <ContractGroup title="Decided" tools={decided} project={project}>
        The contract applies once every strategy has been tried.
      </ContractGroup>
    </>
  );
}
