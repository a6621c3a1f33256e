export { checkAddress } from "./check-address.ts";
export { type RunningServer, type ServerOptions, startServer } from "./start-server.ts";
