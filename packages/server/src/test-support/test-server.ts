import { once } from "node:events";
import { type RequestOptions, request } from "node:http";
import { text } from "node:stream/consumers";
import { urlToHttpOptions } from "node:url";
import { openStore } from "@belay/store";
import { createTestLocation } from "../../../store/src/test-support/test-database.ts";
import { type ServerOptions, startServer } from "../start-server.ts";

/** A server on a free port, over a real store that starts empty. */
export async function startTestServer(options: Partial<ServerOptions> = {}) {
  const { location, remove } = await createTestLocation();
  const store = await openStore(location);
  const server = await startServer({ store, host: "127.0.0.1", port: 0, ...options });
  let storeClosed: Promise<void> | undefined;
  const closeStore = () => {
    storeClosed ??= store.close();
    return storeClosed;
  };
  return {
    store,
    closeStore,
    url: server.url,
    post: (body: RequestInit["body"], headers: Record<string, string> = {}) =>
      fetch(`${server.url}/v1/traces`, {
        method: "POST",
        headers: { "content-type": "application/json", ...headers },
        body,
      }),
    read: async (path: string) => (await fetch(`${server.url}/api/v1/${path}`)).json(),
    async stop() {
      await server.close();
      await closeStore();
      await remove();
    },
  };
}

/** For what `fetch` will not do: set `Host`, or leave the body unfinished. */
export function openRequest(
  target: string | RequestOptions,
  method: string,
  headers: Record<string, string> = {},
) {
  const place = typeof target === "string" ? urlToHttpOptions(new URL(target)) : target;
  const outgoing = request({ ...place, method, headers, agent: false });
  const answer = once(outgoing, "response").then(async ([response]) => ({
    status: response.statusCode,
    body: await text(response),
  }));
  return { outgoing, answer };
}
