import { DEFAULT_PROJECT, PROJECT_HEADER } from "@belay/sdk/conventions";
import { ArrowRight, Inbox } from "lucide-react";
import { headers } from "next/headers";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { overviewHref } from "../url/href.ts";
import type { PageContext } from "./project-page.tsx";
import { RetryButton } from "./retry-button.tsx";

const MAX_SUGGESTIONS = 4;

export async function EmptyProject({ project, projects }: PageContext) {
  const request = await headers();
  const url = `${request.get("x-forwarded-proto") ?? "http"}://${request.get("host")}`;
  const others = projects.filter(({ lastTraceAt }) => lastTraceAt).slice(0, MAX_SUGGESTIONS);
  const actions = (
    <>
      {others.map(({ name }) => (
        <ButtonLink key={name} href={overviewHref({ project: name })}>
          Open {name} <ArrowRight />
        </ButtonLink>
      ))}
      <RetryButton label="Check again" />
    </>
  );
  return (
    <div className="mx-auto w-full max-w-2xl">
      <EmptyState
        heading="h1"
        icon={Inbox}
        title={`No traces in “${project}” yet`}
        actions={actions}
      >
        Send a first trace in one of the ways below
        {others.length > 0 ? ", or open a project that has some." : "."}
      </EmptyState>
      <Card className="-mt-4 divide-y">
        {waysToSend(url, project).map(({ title, code }) => (
          <div key={title} className="p-4">
            <h2 className="mb-2 font-medium">{title}</h2>
            <CodeBlock>{code}</CodeBlock>
          </div>
        ))}
      </Card>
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
    {
      title: "Import an OTLP file, from Belay's folder",
      code: `node apps/cli/bin/belay.js import traces.json --url ${url}${named(` --project ${project}`)}`,
    },
  ];
}
