import { createServer, type Server } from "node:http";
import { isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { type AppOptions, createApp } from "./app.ts";
import { type Address, listen } from "./check-address.ts";
import { HTTP_LIMITS } from "./limits.ts";
import { SECURITY_HEADERS } from "./security-headers.ts";

/** Node's default of 5 s equals the exporters' interval, so they would reuse a closing socket. */
const KEEP_ALIVE_MS = 65_000;
const DRAIN_DEADLINE_MS = HTTP_LIMITS.drainSeconds * 1000;
const TIMEOUTS = {
  keepAliveTimeout: KEEP_ALIVE_MS,
  headersTimeout: 60_000,
  requestTimeout: HTTP_LIMITS.requestMinutes * 60_000,
};
/** Browsers refuse to open an address that stands for all of them. */
const LOOPBACK_OF_WILDCARD = new Map([
  ["0.0.0.0", "127.0.0.1"],
  ["::", "::1"],
]);

export type ServerOptions = AppOptions & Address;

export interface RunningServer {
  url: string;
  /** Stops listening, and resolves once the requests in flight are answered. */
  close(): Promise<void>;
}

export async function startServer({ port, ...app }: ServerOptions): Promise<RunningServer> {
  const { host } = app;
  // Next.js runs in this process, and needs the real Request and Response.
  const handle = getRequestListener(createApp(app).fetch, { overrideGlobalObjects: false });
  const server = createServer(TIMEOUTS, (request, response) => {
    for (const [name, value] of SECURITY_HEADERS) response.setHeader(name, value);
    void handle(request, response);
  });
  server.maxConnections = HTTP_LIMITS.connections;
  const close = drainer(server);

  await listen(server, { host, port });
  const address = server.address();
  const boundPort = typeof address === "object" && address ? address.port : port;
  const name = LOOPBACK_OF_WILDCARD.get(host) ?? host;
  return { url: `http://${isIPv6(name) ? `[${name}]` : name}:${boundPort}`, close };
}

/** `server.close()` alone would wait for clients to hang up their kept-alive connections. */
function drainer(server: Server): () => Promise<void> {
  let inFlight = 0;
  const hangUpIfDrained = () => {
    if (!server.listening && inFlight === 0) server.closeAllConnections();
  };
  server.prependListener("request", (_request, response) => {
    inFlight++;
    if (!server.listening) response.setHeader("connection", "close");
    response.once("close", () => {
      inFlight--;
      hangUpIfDrained();
    });
  });

  return async () => {
    const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_DEADLINE_MS);
    const closed = new Promise((resolve) => server.close(resolve));
    hangUpIfDrained();
    await closed;
    clearTimeout(deadline);
  };
}
