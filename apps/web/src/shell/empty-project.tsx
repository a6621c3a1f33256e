import { DEFAULT_PROJECT, PROJECT_HEADER } from "@belay/sdk/conventions";
import { ArrowRight } from "lucide-react";
import { headers } from "next/headers";
import { ImportButton } from "../import/import-button.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { overviewHref } from "../url/href.ts";
import { AutoRefresh } from "./auto-refresh.tsx";
import { PageHeader } from "./page-header.tsx";
import type { PageContext } from "./project-page.tsx";

const MAX_SUGGESTIONS = 4;
const CHECK_EVERY_MS = 2000;

/** Gives way to the page that it stands for as soon as a trace arrives. */
export async function EmptyProject({ project, projects }: PageContext) {
  const request = await headers();
  const url = `${request.get("x-forwarded-proto") ?? "http"}://${request.get("host")}`;
  const others = projects.filter(({ lastTraceAt }) => lastTraceAt).slice(0, MAX_SUGGESTIONS);
  return (
    <div className="mx-auto flex w-full max-w-3xl flex-col gap-4 sm:py-6">
      <PageHeader title={`No traces in “${project}” yet`}>
        <p role="status" className="flex items-center gap-2 text-muted">
          <span className="size-2 rounded-full bg-focus motion-safe:animate-pulse" />
          Waiting for the first one
        </p>
      </PageHeader>
      <Card className="divide-y">
        {waysToSend(url, project).map(({ title, code }) => (
          <div key={title} className="p-4">
            <div className="mb-2 flex items-center justify-between gap-2">
              <h2 className="font-medium">{title}</h2>
              <CopyButton what={`the code to ${title.toLowerCase()}`} text={code} />
            </div>
            <CodeBlock>{code}</CodeBlock>
          </div>
        ))}
        <div className="flex items-center justify-between gap-4 p-4">
          <div>
            <h2 className="font-medium">Import traces that you already have</h2>
            <p className="text-muted">
              Drop OTLP files, or a Jaeger or Tempo export, on this page.
            </p>
          </div>
          <ImportButton />
        </div>
      </Card>
      {others.length > 0 && (
        <div className="flex flex-wrap items-center gap-2">
          <p className="mr-1 text-muted">Or look at a project that has some:</p>
          {others.map(({ name }) => (
            <ButtonLink key={name} href={overviewHref({ project: name })}>
              Open {name} <ArrowRight />
            </ButtonLink>
          ))}
        </div>
      )}
      <AutoRefresh intervalMs={CHECK_EVERY_MS} />
    </div>
  );
}

function waysToSend(url: string, project: string) {
  const named = (text: string) => (project === DEFAULT_PROJECT ? "" : text);
  return [
    {
      title: "Run the example agent, from Belay's folder",
      code: `BELAY_URL=${url}${named(` BELAY_PROJECT=${project}`)} node examples/dist/pricing/main.js`,
    },
    {
      title: "Trace your own tools with the SDK",
      code: `import { startTracing } from "@belay/sdk/node";\n\nstartTracing({ serviceName: "my-agent", url: "${url}"${named(`, project: "${project}"`)} });`,
    },
    {
      title: "Point any OpenTelemetry exporter here",
      code: `export OTEL_EXPORTER_OTLP_ENDPOINT=${url}\nexport OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf${named(`\nexport OTEL_EXPORTER_OTLP_HEADERS=${PROJECT_HEADER}=${project}`)}`,
    },
  ];
}
