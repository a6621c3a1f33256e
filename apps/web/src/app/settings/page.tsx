import type { Metadata } from "next";
import { renderSettings } from "../../settings/settings.tsx";
import { ProjectPage } from "../../shell/project-page.tsx";
import type { RawSearch } from "../../url/parse.ts";

export const metadata: Metadata = { title: "Settings" };

export default function SettingsPage({ searchParams }: { searchParams: Promise<RawSearch> }) {
  return (
    <ProjectPage
      section="/settings"
      searchParams={searchParams}
      keys={[]}
      render={renderSettings}
    />
  );
}
