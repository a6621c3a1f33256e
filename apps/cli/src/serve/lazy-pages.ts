import { log } from "@belay/log";
import type { Store } from "@belay/store";
import { describeError } from "../describe-error.ts";

type Pages = Awaited<ReturnType<typeof import("@belay/web").createPages>>;

/**
 * The dashboard, loaded at the first request for a page. Next.js takes time and memory that neither
 * the start of the server nor a server that only ingests should pay.
 */
export function lazyPages(store: Store, options: { publicUrl?: string }): Pages {
  let loading: Promise<Pages | undefined> | undefined;

  async function load(): Promise<Pages | undefined> {
    try {
      const { createPages } = await import("@belay/web");
      return await createPages(store, options);
    } catch (error) {
      // No request has been read yet, so the error can quote none.
      log.error("The dashboard cannot start.", { reason: describeError(error) });
      return undefined;
    }
  }

  return {
    async handle(request, response, visit) {
      loading ??= load();
      const pages = await loading;
      if (pages) return pages.handle(request, response, visit);
      response.writeHead(503, { "content-type": "text/plain; charset=utf-8" });
      response.end("The dashboard could not start. The server's log says why.\n");
    },
    async close() {
      await (await loading)?.close();
    },
  };
}
