import type { ProjectView } from "@belay/store/views";
import type { TimeFormat } from "../../format/times.ts";
import { Ago } from "../../ui/ago.tsx";
import { Link } from "../../ui/link.tsx";
import { href } from "../../url/href.ts";
import { Item, Section } from "../section.tsx";
import { AddProject } from "./add-project.tsx";

export function Projects({
  projects,
  time,
}: {
  projects: readonly ProjectView[];
  time: TimeFormat;
}) {
  return (
    <Section
      id="projects"
      about="Each project has its own traces, keys and settings. Every user sees all of them."
      action={<AddProject />}
    >
      <ul>
        {projects.map(({ name, lastTraceAt }) => (
          <Item
            key={name}
            name={
              <Link
                href={href("/settings", { project: name })}
                className="truncate hover:underline"
              >
                {name}
              </Link>
            }
            facts={
              lastTraceAt ? <Ago deed="Latest trace" at={lastTraceAt} time={time} /> : "No traces"
            }
          />
        ))}
      </ul>
    </Section>
  );
}
