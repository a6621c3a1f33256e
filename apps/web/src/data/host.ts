/** What the server that runs the pages lends them. */
export function getHost() {
  if (!globalThis.belayHost) {
    throw new Error("The pages have no store. Start them with `belay serve`, not `next start`.");
  }
  return globalThis.belayHost;
}
