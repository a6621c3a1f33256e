export { type AccessOptions, requiresLogin } from "./access/options.ts";
export { checkAddress } from "./check-address.ts";
export { isLoopback } from "./loopback-guard.ts";
export { Notifier } from "./notify/notifier.ts";
export { type RunningServer, type ServerOptions, startServer } from "./start-server.ts";
