import { expect, it } from "vitest";
import { createRegistry, defineTool } from "../index.ts";

const tool = (version, name = "search") =>
  defineTool({ name, version, effect: "read", run: () => version });
const served = async (registry) => (await registry.callJson("search", "{}")).data;

it.each([
  ["v9", "v10"],
  [9, "v10"],
  ["1.9.0", "1.10.0"],
  ["2.0.0-beta.10", "2.0.0"],
  ["2.0.0-beta.9", "2.0.0-beta.10"],
  ["2026-09-30", "2026-10-01"],
])("offers only the later of %s and %s, in either order", async (earlier, later) => {
  for (const versions of [
    [earlier, later],
    [later, earlier],
  ]) {
    const registry = createRegistry(versions.map((version) => tool(version)));
    expect(await served(registry)).toBe(later);
    expect(registry.tools.map(({ name }) => name)).toEqual(["search", "read_more"]);
    expect(registry.all).toHaveLength(2);
  }
});

it("refuses two tools of one name and version, but not one tool given twice", () => {
  expect(() => createRegistry([tool(2), tool("v2")])).toThrow(
    'Two tools are named "search" with version v2',
  );
  expect(() => createRegistry([tool(1, "read_more")])).toThrow("the registry adds its own");
  expect(createRegistry(createRegistry([tool(1)]).tools).tools).toHaveLength(2);
});

it("keeps a session on its versions through a release, and lets it have new tools", async () => {
  const stored = JSON.stringify(createRegistry([tool(9)]).pins);
  const released = createRegistry([tool(9), tool(10), tool(1, "constructor")]);
  const session = released.pinned(JSON.parse(stored));

  expect([
    await served(session),
    await served(released),
    await served(released.pinned(undefined)),
  ]).toEqual([9, 10, 10]);
  expect(session.pins).toEqual({ search: "9", constructor: "1" });
});

it("says which pinned version is gone", () => {
  const registry = createRegistry([tool(10), tool(11)]);
  expect(() => registry.pinned({ search: "9" })).toThrow(
    'version 9 of "search", but the registry has only 10, 11',
  );
  expect(() => registry.pinned({ old: "1" })).toThrow("no such tool");
  expect(() => registry.pinned('{"search":"10"}')).toThrow("Pins must be an object");
});
