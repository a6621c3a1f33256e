import { startServer } from "@belay/server";
import { openStore } from "@belay/store";

const OWNER_TOKEN = "the owner's token";

/** A server with login on. It has no notifier, so it sends nothing to a destination. */
export async function openBelay(location) {
  const store = await openStore(location);
  const settings = { host: "127.0.0.1", port: 0, login: true, ownerToken: OWNER_TOKEN };
  const { url, close } = await startServer({ ...settings, store });

  /** The path is under /api/v1. By default, the owner asks about the project "shop". */
  function request(method, path, body, credentials = { authorization: `Bearer ${OWNER_TOKEN}` }) {
    const address = new URL(path, `${url}/api/v1/`);
    if (!address.searchParams.has("project")) address.searchParams.set("project", "shop");
    return fetch(address, {
      method,
      headers: { "content-type": "application/json", ...credentials },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
  }

  async function ask(...question) {
    const response = await request(...question);
    if (response.ok) return response.json();
    throw new Error(`${question[0]} ${question[1]}: ${await response.text()}`);
  }

  return { url, store, request, ask, close: () => close().then(store.close) };
}
