import { DEFAULT_PROJECT, DEFAULT_URL } from "@belay/sdk/conventions";
import { projectName } from "@belay/server/params";

export interface Destination {
  /** Without a trailing slash. */
  url: string;
  project: string;
}

/** Takes the URL as people type it: without its scheme, or with the exporter's path. */
export function parseDestination(options: Destination): Destination {
  const typed = options.url.trim() || DEFAULT_URL;
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error(`--url must be the server's address, such as ${DEFAULT_URL}`);
  }
  const project = projectName.safeParse(options.project || DEFAULT_PROJECT);
  if (!project.success) throw new Error(`--project ${project.error.issues[0]?.message}`);

  const path = url.pathname.replace(/(\/v1\/traces)?\/*$/, "");
  return { url: url.origin + path, project: project.data };
}
