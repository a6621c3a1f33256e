import { resources } from "@opentelemetry/sdk-node";
import { SettingsCheck } from "../chain/settings-check.ts";
import { Attr } from "../conventions.ts";
import { fromEnv } from "../node-builtins.ts";
import { type Endpoint, resolveEndpoint, type ServerOptions } from "../server/endpoint.ts";
import { type ContentPolicy, DEFAULT_CONTENT } from "../tracing/content.ts";
import type { Drop } from "./drop-report.ts";

export interface TracingOptions extends ServerOptions {
  /** Or `OTEL_SERVICE_NAME`. */
  serviceName?: string;
  /** Or `BELAY_ENVIRONMENT`. */
  environment?: string;
  /** Or `BELAY_RELEASE`. */
  release?: string;
  /**
   * Arguments, results and messages go to Belay alone by default. `false` records none, and
   * `"everywhere"` gives them to the app's own provider too.
   */
  content?: boolean | "everywhere";
  /** Runs after the built-in redaction, on content and on error messages. */
  redact?: (text: string, attribute: string) => string;
  /** Longer values are cut and marked. 32,000 by default. */
  maxValueChars?: number;
  /** How much may wait for the server before spans are dropped. 32 MiB by default. */
  maxQueueBytes?: number;
  /** Told of every dropped span. By default they are reported on standard error. */
  onDrop?: (drop: Drop) => void;
  /** `false` registers nothing with OpenTelemetry, for an app that sets up its provider later. */
  global?: boolean;
}

export interface TracingSettings {
  endpoint: Endpoint;
  resource: resources.Resource;
  content: ContentPolicy;
  maxQueueBytes: number;
}

const OPTIONS = [
  "serviceName",
  "url",
  "apiKey",
  "project",
  "environment",
  "release",
  "content",
  "redact",
  "maxValueChars",
  "maxQueueBytes",
  "onDrop",
  "global",
] satisfies (keyof TracingOptions)[];

const check = new SettingsCheck("startTracing");

export function resolveSettings(options: TracingOptions): TracingSettings {
  const { content = true, redact, maxValueChars = DEFAULT_CONTENT.maxChars } = options;
  const { maxQueueBytes = 32 * 2 ** 20 } = options;
  check.knownKeys(options, OPTIONS);
  check.count("maxValueChars", maxValueChars);
  check.count("maxQueueBytes", maxQueueBytes);
  check.that(
    [true, false, "everywhere"].includes(content),
    'content must be true, false or "everywhere"',
  );
  const to = content === "everywhere" ? content : content ? "belay" : "nobody";
  return {
    endpoint: resolveEndpoint(options, check),
    resource: resolveResource(options),
    content: { to, maxChars: maxValueChars, redact },
    maxQueueBytes,
  };
}

function resolveResource(options: TracingOptions): resources.Resource {
  const stated = Object.entries({
    [Attr.serviceName]: options.serviceName,
    [Attr.environment]: options.environment ?? fromEnv("BELAY_ENVIRONMENT"),
    [Attr.release]: options.release ?? fromEnv("BELAY_RELEASE"),
  }).filter(([, value]) => value);
  // No process detector: it records the command line, which can hold secrets.
  return resources
    .defaultResource()
    .merge(resources.detectResources({ detectors: [resources.envDetector] }))
    .merge(resources.resourceFromAttributes(Object.fromEntries(stated)));
}
