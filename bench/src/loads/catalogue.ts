import { buildLoad, type Load, type LoadShape } from "../load.ts";
import { options } from "../options.ts";
import { captureSdkLoad } from "./sdk-spans.ts";

const MINUTE_MS = 60_000;
export const DAY_MS = 1440 * MINUTE_MS;
export const LIVE = { spans: 100_000, overMs: 5 * MINUTE_MS };

/** A load, and the way in which it is sent. */
export interface Scenario {
  about: string;
  build(spans?: number): Load | Promise<Load>;
  /** Two by default. */
  clients?: number;
  gzip?: boolean;
  login?: boolean;
}

function shaped(shape: Partial<LoadShape> = {}) {
  return (spans = options.spans ?? shape.spans ?? LIVE.spans) =>
    buildLoad({ ...LIVE, ...shape, spans });
}

export const LOADS = {
  ingest: {
    about: "traces of 20 spans, in batches of 500 over two connections",
    build: shaped(),
  },
  "sdk-spans": {
    about: "what the SDK's exporter sent for runs of runAgent",
    build: (spans = options.spans ?? LIVE.spans) => captureSdkLoad(spans),
  },
  split: {
    about: "each trace arrives in ten batches, children first",
    build: shaped({ batchesPerRun: 10 }),
  },
  "small-batches": {
    about: "batches of 20 spans from 100 clients",
    build: shaped({ batchSize: 20 }),
    clients: 100,
  },
  payloads: {
    about: "each prompt and tool result has 20 KB; 20,000 spans, in batches of 100",
    build: shaped({ spans: 20_000, payloadChars: 20_000, batchSize: 100 }),
  },
  json: { about: "OTLP in JSON", build: shaped({ isJson: true }) },
  gzip: { about: "compressed requests", build: shaped(), gzip: true },
  "many-tools": { about: "1,000 tools in place of 20", build: shaped({ tools: 1000 }) },
  "api-key": { about: "login is on, and each request has a key", build: shaped(), login: true },
  "large-traces": {
    about: "traces of 10,000 spans, each of which arrives in 20 batches",
    build: shaped({ runsPerTrace: 500 }),
  },
  history: {
    about: "spans spread over 30 days, which fills every tier of the rollups",
    build: shaped({ overMs: 30 * DAY_MS }),
  },
} satisfies Record<string, Scenario>;
