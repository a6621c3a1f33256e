import { expect, it, vi } from "vitest";
import { digest } from "./draft-entry.ts";

it("gives a write the same guard with Node as without", async () => {
  const value = { to: "Zoë 😀\ud83d", amount: 40 };
  vi.resetModules();
  vi.doMock("../node-builtins.ts", () => ({ node: undefined }));
  const withoutNode = await import("./draft-entry.ts");

  expect(withoutNode.digest).not.toBe(digest);
  expect(await digest(value)).toMatch(/^[\da-f]{32}$/);
  expect(await withoutNode.digest(value)).toBe(await digest(value));
});
