import type { Metadata } from "next";
import { renderContracts } from "../../contracts/contracts.tsx";
import { ProjectPage } from "../../shell/project-page.tsx";
import type { RawSearch } from "../../url/parse.ts";

export const metadata: Metadata = { title: "Contracts" };

export default function ContractsPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/contracts"
      searchParams={searchParams}
      keys={[]}
      render={renderContracts}
    />
  );
}
