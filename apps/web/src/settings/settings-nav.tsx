import { type SectionId, TITLES } from "./section.tsx";

const GROUPS: Record<string, SectionId[]> = {
  Project: ["time-zone", "retention", "keys", "destinations", "rebuild"],
  Server: ["users", "projects"],
};

export function SettingsNav() {
  return (
    <nav
      aria-label="Settings"
      className="sticky top-4 mt-12 flex w-32 flex-col gap-4 justify-self-end max-xl:hidden"
    >
      {Object.entries(GROUPS).map(([group, ids]) => (
        <div key={group} className="flex flex-col">
          <p className="px-2 pb-1 text-xs font-medium">{group}</p>
          {ids.map((id) => (
            <a
              key={id}
              href={`#${id}`}
              className="rounded-md px-2 py-1 text-muted hover:bg-wash hover:text-ink"
            >
              {TITLES[id]}
            </a>
          ))}
        </div>
      ))}
    </nav>
  );
}
