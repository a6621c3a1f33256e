export { DUPLICATES_HEADER, STORED_HEADER } from "./otlp/export-traces.ts";
export { type RunningServer, type ServerOptions, startServer } from "./start-server.ts";
