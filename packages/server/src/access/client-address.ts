import ipaddr from "ipaddr.js";

/**
 * Each proxy appends the address that it heard from, so only that many entries from the right are
 * not the client's own word. An IPv6 client counts by its /64, all of which is usually its own.
 */
export function clientAddress(peer: string, forwardedFor: string | undefined, proxies: number) {
  const hops = [...(forwardedFor?.split(",") ?? []), peer];
  // Some proxies append the port too.
  const hop =
    hops
      .at(-1 - proxies)
      ?.trim()
      .replace(/^\[(.*)\].*|^([\d.]+):\d+$/, "$1$2") ?? peer;
  if (!ipaddr.isValid(hop)) return peer;
  const address = ipaddr.process(hop);
  return address.kind() === "ipv4" ? address.toString() : address.toByteArray().slice(0, 8).join();
}
