import { AsyncLocalStorage } from "node:async_hooks";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import type { Visit } from "@belay/store/views";
import next from "next";
import { PHASE_PRODUCTION_SERVER } from "next/constants.js";
import { sendGzippedFile } from "./gzipped-files.ts";
import { createHost, type Host, type PageStore } from "./host.ts";

declare global {
  /** Next bundles its own copies of modules, so a global is the only way to share the store. */
  var belayHosts: AsyncLocalStorage<Host> | undefined;
}

export interface Pages {
  handle(request: IncomingMessage, response: ServerResponse, visit: Visit): Promise<void>;
  close(): Promise<void>;
}

/** Serves the production build of the pages from `store`. One to a process. */
export async function createPages(
  store: PageStore,
  { publicUrl }: { publicUrl?: string } = {},
): Promise<Pages> {
  const hosts = new AsyncLocalStorage<Host>();
  globalThis.belayHosts = hosts;
  keepFaultsFatal(() => hosts.getStore() !== undefined);
  const dir = dirname(import.meta.dirname);
  // Next announces its configuration on the server's output, unless it has been loaded already.
  const config: typeof import("next/dist/server/config.js") = createRequire(import.meta.url)(
    "next/dist/server/config.js",
  );
  await config.default(PHASE_PRODUCTION_SERVER, dir);
  // Next takes over every request with an Upgrade header, ahead of the login and the API, on the
  // server that it is given or else on the first request's. This one never listens.
  const app = next({ dir, httpServer: createServer() });
  await app.prepare();
  const handle = app.getRequestHandler();
  return {
    async handle(request, response, visit) {
      if (await sendGzippedFile(request, response)) return;
      const host = createHost(store, { visit, publicUrl, response });
      if (hasValidEscapes(request)) return hosts.run(host, handle, request, response);
      response.writeHead(400, { "content-type": "text/plain; charset=utf-8" });
      response.end("The path has a % that is not part of a valid escape.\n");
    },
    close: () => app.close(),
  };
}

/**
 * Next makes every uncaught error a mere line in the log. That suits a page, whose promises React
 * may abandon. After one anywhere else the server's state is unknown, so it ends, as Node would.
 */
function keepFaultsFatal(isInPage: () => boolean): void {
  const onFault = (error: unknown) => {
    if (isInPage()) return;
    console.error(error);
    process.exit(1);
  };
  process.on("uncaughtException", onFault).on("unhandledRejection", onFault);
}

/** Next answers 500 to a path that it cannot decode. */
function hasValidEscapes({ url = "" }: IncomingMessage): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/s, ""));
    return true;
  } catch {
    return false;
  }
}
