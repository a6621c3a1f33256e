import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { node } from "../../node-builtins.ts";
import { entryOf } from "../test-support/entry-of.ts";
import { FileJournal } from "./file-journal.ts";
import { StateDirectory } from "./state-directory.ts";

function stateDir() {
  const root = mkdtempSync(join(tmpdir(), "belay-journal-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const folder = join(root, "journal-default");
  const files = () => readdirSync(folder).map((name) => join(folder, name));
  return {
    folder,
    files,
    log: () => files().find((path) => path.endsWith(".log")),
    text: () =>
      files()
        .map((path) => readFileSync(path, "utf8"))
        .join(""),
    open(fsChanges = {}) {
      const builtins = { ...node, fs: { ...node.fs, ...fsChanges } };
      const journal = new FileJournal(new StateDirectory(builtins, root, "default"));
      onTestFinished(() => journal.close());
      return journal;
    },
  };
}

const begin = (journal, entry, nowMs = 0) => journal.exchange({ nowMs, begin: entry }).blocker;
const finish = (journal, entry, nowMs = 0) =>
  journal.exchange({ nowMs, put: [{ ...entry, state: "done" }] });

it("gives a guard to one of two journals that share a folder", () => {
  const { open } = stateDir();
  const [first, second] = [entryOf({ guard: "g" }), entryOf({ guard: "g" })];
  const [a, b] = [open(), open()];

  expect(begin(a, first)).toBeUndefined();
  expect(begin(b, second)).toMatchObject({ id: first.id });
  finish(a, first);
  expect(begin(b, second)).toBeUndefined();
});

it("is readable only by its owner", () => {
  const { open, files, folder } = stateDir();
  begin(open(), entryOf());

  expect(statSync(folder).mode & 0o777).toBe(0o700);
  expect(files().map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
});

it("keeps a write's arguments only until it is settled", () => {
  const { open, text } = stateDir();
  const [journal, entry] = [open(), entryOf()];
  begin(journal, entry);
  expect(text()).toContain("INV-1");

  finish(journal, entry);
  expect(text()).not.toContain("INV-1");
});

it("erases settled arguments that their own process did not get to erase", () => {
  const { open, text } = stateDir();
  const appendOnly = (file, bytes, ...place) =>
    place.length > 0 ? 0 : node.fs.writeSync(file, bytes);
  const [killed, entry] = [open({ writeSync: appendOnly }), entryOf()];
  begin(killed, entry);
  finish(killed, entry);
  expect(text()).toContain("INV-1");

  open().exchange({ nowMs: 0, read: [entry.id] });
  expect(text()).not.toContain("INV-1");
});

it("erases the arguments that another process wrote, also in a summary, and no others", () => {
  const { open, text, log } = stateDir();
  const [a, b] = [open(), open()];
  const withArguments = (text) => entryOf({ brief: { queue: "q", arguments: text, history: [] } });
  const [before, settled, after] = ["größer ✓", "to be erased", "€".repeat(90_000)].map(
    withArguments,
  );
  for (const entry of [before, settled, after, entryOf()]) begin(a, entry);
  expect(log()).toMatch(/2\.log$/);

  finish(b, settled);
  expect(text()).not.toContain("to be erased");
  const reopened = open();
  for (const { id, brief } of [before, after])
    expect(reopened.withDetails(reopened.table().get(id)).brief).toEqual(brief);
});

it("syncs once for all the writes that wait, and tells each of them if that fails", async () => {
  const fsync = vi.fn(node.fs.fsync);
  const journal = stateDir().open({ fsync });
  const burst = () =>
    Promise.allSettled(
      Array.from({ length: 20 }, () => {
        begin(journal, entryOf());
        return journal.commit();
      }),
    );

  expect(await burst()).toMatchObject(Array(20).fill({ status: "fulfilled" }));
  expect(fsync, "the new log and its folder").toHaveBeenCalledTimes(2);
  fsync.mockImplementationOnce((_file, done) => done(new Error("EIO")));
  expect(await burst()).toMatchObject(Array(20).fill({ status: "rejected" }));
});

it("syncs again for a write that comes during a sync", async () => {
  const waiting = [];
  const journal = stateDir().open({ fsync: (_file, done) => waiting.push(done) });
  const commit = () => {
    begin(journal, entryOf());
    return journal.commit();
  };
  const first = commit();
  await vi.waitUntil(() => waiting.length > 0);
  const committed = vi.fn();
  const second = commit().then(committed);
  for (const done of waiting.splice(0)) done();
  await first;
  await vi.waitUntil(() => waiting.length > 0);

  expect(committed).not.toHaveBeenCalled();
  waiting[0]();
  await second;
});

it("keeps no arguments of a write that was blocked", () => {
  const { open, text } = stateDir();
  const journal = open();
  begin(journal, entryOf({ guard: "g" }));
  begin(journal, entryOf({ guard: "g", brief: { queue: "q", arguments: "INV-2", history: [] } }));

  expect(text()).not.toContain("INV-2");
});

it("reads past a last record that is torn at any byte", () => {
  const { open, log } = stateDir();
  const kept = entryOf();
  begin(open(), kept);
  const record = readFileSync(log()).subarray(0, -2);

  for (let length = 1; length < record.length; length += 23) {
    appendFileSync(log(), record.subarray(0, length));
    expect(begin(open(), entryOf({ guard: kept.guard }))).toMatchObject({ id: kept.id });
  }
});

it("stays bounded, and never forgets what is unresolved", () => {
  const { open, text, files } = stateDir();
  const [a, b] = [open(), open()];
  const unknown = entryOf({ state: "unknown", handedOff: true });
  a.exchange({ nowMs: 0, put: [unknown] });
  let largest = 0;
  for (let hour = 0; hour < 3000; hour++) {
    const nowMs = hour * 3_600_000;
    const entry = entryOf({ createdAtMs: nowMs, updatedAtMs: nowMs });
    begin(hour % 2 ? a : b, entry, nowMs);
    finish(a, entry, nowMs);
    if (hour % 50 === 0) largest = Math.max(largest, text().length);
  }

  expect(largest).toBeLessThan(300_000);
  expect(files().length).toBe(2);
  const reopened = open();
  expect(reopened.withDetails(reopened.table().get(unknown.id)).brief).toEqual(unknown.brief);
});

it("refuses a journal from a newer SDK, and leaves it as it is", () => {
  const { open, log } = stateDir();
  begin(open(), entryOf());
  appendFileSync(log(), '{"v":2}\n');
  const before = readFileSync(log(), "utf8");

  expect(() => begin(open(), entryOf())).toThrow("format 2 and needs a newer @belay/sdk");
  expect(readFileSync(log(), "utf8")).toBe(before);
});

it("keeps the latest state of a run that is queued again", () => {
  const { open } = stateDir();
  const run = entryOf({ kind: "run", state: "queued", exactArguments: "after step 1" });
  open().exchange({ nowMs: 0, put: [run] });
  open().exchange({ nowMs: 0, put: [{ ...run, round: 1, exactArguments: "after step 9" }] });

  const worker = open();
  expect(worker.withDetails(worker.table().get(run.id)).exactArguments).toBe("after step 9");
});
