import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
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
    open() {
      const journal = new FileJournal(new StateDirectory(node, root, "default"));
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
  expect(files().map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
});

it("keeps a write's arguments only until it is settled", () => {
  const { open, text } = stateDir();
  const [journal, entry] = [open(), entryOf()];
  begin(journal, entry);
  expect(text()).toContain("INV-1");

  finish(journal, entry);
  expect(text()).not.toContain("INV-1");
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
  expect(files().length).toBeLessThanOrEqual(3);
  const reopened = open();
  expect(reopened.withDetails(reopened.table().get(unknown.id)).brief).toEqual(unknown.brief);
});

it("refuses a journal from a newer SDK, and leaves it as it is", () => {
  const { open, log } = stateDir();
  begin(open(), entryOf());
  appendFileSync(log(), '{"v":2}\n');
  const before = readFileSync(log(), "utf8");

  expect(() => begin(open(), entryOf())).toThrow("format 2, which needs a newer @belay/sdk");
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
