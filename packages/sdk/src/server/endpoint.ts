import type { SettingsCheck } from "../chain/settings-check.ts";
import { DEFAULT_URL, PROJECT_HEADER } from "../conventions.ts";
import { fromEnv } from "../node-builtins.ts";

export interface ServerOptions {
  /** The Belay server, or `BELAY_URL`. */
  url?: string;
  /** Or `BELAY_API_KEY`. */
  apiKey?: string;
  /** Or `BELAY_PROJECT`. An API key names its own. */
  project?: string;
}

/** Plain data, so that it can be handed to a worker thread. */
export interface Endpoint {
  /** Without a slash at its end. */
  baseUrl: string;
  project: string | undefined;
  headers: Record<string, string>;
}

export function resolveEndpoint(options: ServerOptions, check: SettingsCheck): Endpoint {
  const given = options.url ?? fromEnv("BELAY_URL") ?? DEFAULT_URL;
  check.that(
    /^https?:\/\//i.test(given) && URL.canParse(given),
    `url must be an address such as ${DEFAULT_URL}`,
  );
  const { origin, pathname, username, password } = new URL(given);
  check.that(!username && !password, "url must not hold credentials; use apiKey");

  const apiKey = options.apiKey ?? fromEnv("BELAY_API_KEY");
  const project = options.project ?? fromEnv("BELAY_PROJECT");
  for (const [name, value] of Object.entries({ apiKey, project })) {
    check.that(!value || /^[ -~]+$/.test(value), `${name} must be printable ASCII`);
  }
  return {
    baseUrl: origin + pathname.replace(/(?:\/v1\/traces)?\/*$/, ""),
    project,
    headers: {
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      ...(project && { [PROJECT_HEADER]: project }),
    },
  };
}
