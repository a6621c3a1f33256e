import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { node } from "../node-builtins.ts";
import { tracedSpans } from "../test-support/harness.ts";
import { FileJournal } from "./file/file-journal.ts";
import { StateDirectory } from "./file/state-directory.ts";
import { Journal } from "./journal.ts";
import { MemoryJournal } from "./local-journal.ts";
import { ServerJournal } from "./server-journal.ts";
import { entryOf } from "./test-support/entry-of.ts";

const handoff = () => entryOf({ state: "unknown", handedOff: true });

/** A journal whose server answers its nth request with the status that `statusOf` gives. */
async function withServer(statusOf = (_nth, _body): number | Promise<number> => 200) {
  const table = new MemoryJournal();
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const status = await statusOf(requests.push(body), body);
    const reply = status === 200 ? { version: 1, ...table.exchange(body) } : {};
    response.writeHead(status).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const endpoint = { baseUrl: `http://127.0.0.1:${server.address().port}`, headers: {} };
  const journal = new Journal(new ServerJournal(endpoint), new MemoryJournal());
  return { journal, requests, table: table.table() };
}

it("asks a server that was briefly unavailable again, before it writes without it", async () => {
  const { journal } = await withServer((nth) => (nth === 1 ? 503 : 200));

  expect(await journal.begin(entryOf(), 5000)).toMatchObject({ onServer: true });
});

it("waits its turn in a burst for as long as the server is answering others", async () => {
  const { journal } = await withServer((nth) => delay(nth * 200, 200));
  const burst = Array.from({ length: 8 }, () => journal.begin(entryOf(), 60_000));

  expect(await Promise.all(burst)).toMatchObject(Array(8).fill({ onServer: true }));
});

it("goes on without a server that is silent, however long it may wait", async () => {
  const { journal } = await withServer(() => new Promise(() => {}));

  expect(await journal.begin(entryOf(), 600_000)).toEqual({ onServer: false, onDisk: true });
});

it("admits a write again after a known result that has not reached the server yet", async () => {
  tracedSpans();
  const { journal } = await withServer((_, { begin }) => (begin ? 200 : 503));
  const first = entryOf();
  await journal.begin(first, 5000);
  await journal.put({ ...first, state: "done" });

  expect((await journal.begin(entryOf({ guard: first.guard }), 5000)).blocker).toBeUndefined();
});

it("delivers a handoff before it returns, when nothing would at the process's exit", async () => {
  const { journal, table } = await withServer();
  const entry = handoff();
  await journal.put(entry);

  expect(table.get(entry.id)).toMatchObject({ handedOff: true });
});

it("does not line up a delivery for each write while the server fails", async () => {
  tracedSpans();
  const { journal, requests } = await withServer(() => 503);
  await Promise.all(Array.from({ length: 50 }, () => journal.put(entryOf({ state: "done" }))));
  await journal.deliver();

  expect(requests.length).toBeLessThanOrEqual(2);
});

it("says where a handoff waits when there is no server", async () => {
  const root = mkdtempSync(join(tmpdir(), "belay-journal-"));
  const file = new FileJournal(new StateDirectory(node, root, "default"));
  const warn = vi.spyOn(console, "warn").mockReturnValue();
  onTestFinished(() => {
    warn.mockRestore();
    file.close();
    rmSync(root, { recursive: true });
  });
  await new Journal(undefined, file).put(handoff());

  expect(warn.mock.calls.join()).toContain(root);
});
