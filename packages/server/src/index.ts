export { checkAddress } from "./check-address.ts";
export { Notifier } from "./notify/notifier.ts";
export { type RunningServer, type ServerOptions, startServer } from "./start-server.ts";
