import { ArrowRight } from "lucide-react";
import { ForRole } from "../access/for-role.tsx";
import { serverUrl } from "../data/server-url.ts";
import { ImportButton } from "../import/import-button.tsx";
import { CreateKey } from "../settings/keys/create-key.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { Snippet } from "../ui/snippet.tsx";
import { overviewHref } from "../url/href.ts";
import { AutoRefresh } from "./auto-refresh.tsx";
import { PageHeader } from "./page-header.tsx";
import type { PageContext } from "./project-page.tsx";
import { waysToSend } from "./ways-to-send.ts";

const MAX_SUGGESTIONS = 4;
const CHECK_EVERY_MS = 2000;

/** Gives way to the page that it stands for as soon as a trace arrives. */
export async function EmptyProject({ project, projects, visit }: PageContext) {
  const url = await serverUrl();
  const others = projects.filter(({ lastTraceAt }) => lastTraceAt).slice(0, MAX_SUGGESTIONS);
  return (
    <div className="mx-auto flex w-full max-w-3xl flex-col gap-4 sm:py-6">
      <PageHeader title={`No traces in “${project}” yet`}>
        <p role="status" className="flex items-center gap-2 text-muted">
          <span className="size-2 rounded-full bg-focus motion-safe:animate-pulse" />
          Waiting for the first one
        </p>
      </PageHeader>
      {visit.login && (
        <Card className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 p-4">
          <div>
            <h2 className="font-medium">First, get an agent key for this project</h2>
            <p className="text-muted">
              The code below reads it from <code className="text-xs">BELAY_API_KEY</code>.
            </p>
          </div>
          <ForRole least="admin" to="create one">
            <CreateKey url={url} />
          </ForRole>
        </Card>
      )}
      <Card className="divide-y *:p-4">
        {waysToSend(url, project, visit.login).map((way) => (
          <Snippet key={way.title} {...way} />
        ))}
        <ForRole least="admin">
          <div className="flex items-center justify-between gap-4">
            <div>
              <h2 className="font-medium">Import traces that you already have</h2>
              <p className="text-muted">
                Drop OTLP files, or a Jaeger or Tempo export, on this page.
              </p>
            </div>
            <ImportButton />
          </div>
        </ForRole>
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
