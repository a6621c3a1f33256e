import type { Metadata } from "next";
import { ProjectPage } from "../../../shell/project-page.tsx";
import { renderTrace } from "../../../trace/trace.tsx";
import type { RawSearch } from "../../../url/parse.ts";

export const metadata: Metadata = { title: "Trace" };

interface TracePageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<RawSearch>;
}

export default async function TracePage({ params, searchParams }: TracePageProps) {
  const { id } = await params;
  return (
    <ProjectPage
      section="/traces"
      searchParams={searchParams}
      keys={["span"]}
      render={(context) =>
        renderTrace({ ...context, traceId: id, spanId: context.search.span, variant: "page" })
      }
    />
  );
}
