import { sessionHref, tracesHref } from "./href.ts";
import { agentHref } from "./named-href.ts";

interface Origin {
  agent: string | null;
  userId: string | null;
  sessionId?: string | null;
}

/** Where the fields Agent, Session and User lead, on every page that has them. */
export function originLinks({ agent, sessionId, userId }: Origin, project: string) {
  return {
    Agent: agent && agentHref(agent, { project }),
    Session: sessionId && sessionHref(sessionId, project),
    User: userId && tracesHref({ project, user: userId }),
  };
}
