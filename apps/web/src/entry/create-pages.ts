import { AsyncLocalStorage } from "node:async_hooks";
import type { IncomingMessage, ServerResponse } from "node:http";
import { fileURLToPath } from "node:url";
import type { Queries } from "@belay/store/views";
import next from "next";

interface Host {
  queries: Queries;
  /** Sets the status of the page being rendered, which Next gives a page no way to do. */
  setStatus(status: number): void;
}

declare global {
  /** Next bundles its own copies of modules, so a global is the only way to share the store. */
  var belayHost: Host | undefined;
}

export interface Pages {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

/** Serves the production build of the pages from `queries`. One to a process. */
export async function createPages(queries: Queries): Promise<Pages> {
  const responses = new AsyncLocalStorage<ServerResponse>();
  globalThis.belayHost = {
    queries,
    setStatus(status) {
      const response = responses.getStore();
      if (response) response.statusCode = status;
    },
  };
  const app = next({ dir: fileURLToPath(new URL("..", import.meta.url)) });
  await app.prepare();
  const handle = app.getRequestHandler();
  return {
    async handle(request, response) {
      if (hasValidEscapes(request)) return responses.run(response, handle, request, response);
      response.writeHead(400, { "content-type": "text/plain; charset=utf-8" });
      response.end("The path has a % that is not part of a valid escape.\n");
    },
    close: () => app.close(),
  };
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
