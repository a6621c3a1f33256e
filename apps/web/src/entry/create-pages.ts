import type { IncomingMessage, ServerResponse } from "node:http";
import { fileURLToPath } from "node:url";
import type { Queries } from "@belay/store/views";
import next from "next";

declare global {
  /** Next bundles its own copies of modules, so a global is the only way to share the store. */
  var belayQueries: Queries | undefined;
}

export interface Pages {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

/** Serves the production build of the pages from `queries`. One to a process. */
export async function createPages(queries: Queries): Promise<Pages> {
  globalThis.belayQueries = queries;
  const app = next({ dir: fileURLToPath(new URL("..", import.meta.url)) });
  await app.prepare();
  const handle = app.getRequestHandler();
  return {
    handle: (request, response) => handle(request, response),
    close: () => app.close(),
  };
}
