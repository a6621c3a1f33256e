import type { PageContext } from "../../shell/project-page.tsx";
import { dated } from "../dated.ts";
import { renderList } from "../list-page.tsx";
import { SessionTable } from "./session-table.tsx";

export function renderSessionList(context: PageContext) {
  const { queries, project, time } = context;
  return renderList(context, {
    noun: "session",
    title: "Sessions",
    read: (query) => queries.listSessions(query).then((page) => ({ ...page, rows: page.sessions })),
    count: queries.countSessions,
    table: (sessions) => <SessionTable sessions={dated(sessions, time)} project={project} />,
  });
}
