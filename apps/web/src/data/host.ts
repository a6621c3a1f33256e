/** What the server that runs the pages lends to the request at hand. */
export function getHost() {
  const host = globalThis.belayHosts?.getStore();
  if (host) return host;
  throw new Error("The pages have no store. Start them with `belay serve`, not `next start`.");
}
