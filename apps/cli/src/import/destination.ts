import { DEFAULT_PROJECT, DEFAULT_URL } from "@belay/sdk/conventions";
import { projectName } from "@belay/server/params";

export interface Destination {
  /** Without a trailing slash. */
  url: string;
  project: string;
  apiKey?: string;
}

/** As they were typed. */
export interface ServerOptions {
  url: string;
  project?: string;
  apiKey?: string;
}

export function authorization({ apiKey }: Destination): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
}

/** Takes the URL as people type it: without its scheme, or with the exporter's path. */
export function parseDestination(options: ServerOptions): Destination {
  const typed = options.url.trim() || DEFAULT_URL;
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error(`--url must be the server's address, such as ${DEFAULT_URL}`);
  }
  const project = projectName.safeParse(options.project || DEFAULT_PROJECT);
  if (!project.success) throw new Error(`--project ${project.error.issues[0]?.message}`);
  const apiKey = options.apiKey?.trim() || undefined;
  if (apiKey && !/^belay_\w+$/.test(apiKey)) {
    throw new Error('--api-key or BELAY_API_KEY must be a key, which begins with "belay_"');
  }

  const path = url.pathname.replace(/(\/v1\/traces)?\/*$/, "");
  return { url: url.origin + path, project: project.data, apiKey };
}
