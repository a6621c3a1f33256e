import { ForRole } from "../access/for-role.tsx";
import { getHost } from "../data/host.ts";
import { serverUrl } from "../data/server-url.ts";
import { AutoRefresh } from "../shell/auto-refresh.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { Destinations } from "./destinations/destinations.tsx";
import { Keys } from "./keys/keys.tsx";
import { Projects } from "./projects/projects.tsx";
import { Rebuild } from "./retention/rebuild.tsx";
import { Retention } from "./retention/retention.tsx";
import { Section } from "./section.tsx";
import { SettingsNav } from "./settings-nav.tsx";
import { TimeZoneForm } from "./time-zone-form.tsx";
import { Users } from "./users/users.tsx";

const COLUMN = "mx-auto flex w-full max-w-4xl min-w-0 flex-col gap-4";

export async function renderSettings(context: PageContext) {
  const { project, projects, settings, time, visit } = context;
  const { adminQueries } = getHost();
  const shared = (
    <>
      <PageHeader title="Settings" subtitle={`For the project ${project}`} />
      <ForRole least="admin" to="change these, or see keys, destinations and users" />
      <Section id="time-zone">
        <TimeZoneForm
          key={`${project} ${settings.timeZone}`}
          timeZone={settings.timeZone}
          zones={["UTC", ...Intl.supportedValuesOf("timeZone")]}
        />
      </Section>
      <Retention {...context} />
    </>
  );
  if (!adminQueries) return <div className={COLUMN}>{shared}</div>;

  const [{ keys }, { destinations }, rebuild, { users }, url] = await Promise.all([
    adminQueries.listKeys({ project }),
    adminQueries.listDestinations({ project }),
    adminQueries.getRebuild({ project }),
    adminQueries.listUsers(),
    serverUrl(),
  ]);
  const isSending = destinations.some(({ waiting, retryAt }) => waiting > 0 && !retryAt);
  const isRebuilding = rebuild !== null && rebuild.state !== "done";
  return (
    <div className="grid grid-cols-1 items-start gap-x-8 xl:grid-cols-[1fr_56rem_1fr]">
      <AutoRefresh intervalMs={isSending || isRebuilding ? 1000 : 15_000} />
      <SettingsNav />
      <div className={COLUMN}>
        {shared}
        <Keys keys={keys} url={url} login={visit.login} time={time} />
        <Destinations destinations={destinations} project={project} time={time} />
        <Rebuild rebuild={rebuild} time={time} />
        <h2 className="mt-4 flex items-center gap-3 text-lg font-semibold tracking-tight">
          Server{" "}
          <span className="text-sm font-normal tracking-normal text-muted">For every project</span>
        </h2>
        <Users users={users} visit={visit} time={time} />
        <Projects projects={projects} time={time} />
      </div>
    </div>
  );
}
