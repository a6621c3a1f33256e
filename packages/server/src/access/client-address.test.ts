import { expect, it } from "vitest";
import { clientAddress } from "./client-address.ts";

it.each([
  ["192.0.2.9", 0, "10.0.0.1"],
  ["192.0.2.9, 192.0.2.1", 1, "192.0.2.1"],
  ["192.0.2.9, 192.0.2.1:5123, 10.0.0.2", 2, "192.0.2.1"],
  ["::ffff:192.0.2.1", 1, "192.0.2.1"],
  ["unknown", 1, "10.0.0.1"],
  [undefined, 1, "10.0.0.1"],
])("reads %j behind %i proxies as %s", (forwardedFor, proxies, address) => {
  expect(clientAddress("10.0.0.1", forwardedFor, proxies)).toBe(address);
});

it("counts an IPv6 network as one client", () => {
  const chains = ["2001:db8::1", "[2001:db8::2]:443", "2001:db8:0:1::1"];
  expect(new Set(chains.map((chain) => clientAddress("::1", chain, 1))).size).toBe(2);
});
