import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServer } from "@belay/server";
import { StoreBusyError } from "@belay/store";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import {
  asJson,
  hexId,
  request,
  span,
  TRACE_ID,
} from "../../../../packages/ingest/src/test-support/otlp.ts";
import { startTestServer } from "../../../../packages/server/src/test-support/test-server.ts";
import { importFiles } from "./import-files.ts";

let server;
let folder;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "belay-import-"));
  server = await startTestServer({ pages: (_request, response) => void response.end("a page") });
});
afterAll(async () => {
  await server.stop();
  await rm(folder, { recursive: true });
});
afterEach(() => vi.restoreAllMocks());

async function save(name, content) {
  await writeFile(join(folder, name), asJson(content));
  return name;
}

async function run(project, names, url = server.url) {
  const lines = [];
  const print = (line) => lines.push(line.replace(join(folder, "/"), "").replace(url, "URL"));
  const paths = names.map((name) => join(folder, name));
  const complete = await importFiles(paths, { url, project }, { log: print, error: print });
  return { complete, lines };
}

it("says what it stored, and then that it was already there", async () => {
  const file = await save("one.json", request([span(), span({}, { spanId: hexId(2) })]));
  const link = `Open URL/traces/${TRACE_ID}?project=again`;
  expect(await run("again", [file])).toEqual({
    complete: true,
    lines: ["one.json: 2 spans stored (1 trace)", link],
  });
  expect(await run("again", [file])).toEqual({
    complete: true,
    lines: ["one.json: 0 spans stored, 2 already there (1 trace)", link],
  });
});

it("sends a large file in bounded batches, and links to the range of its traces", async () => {
  const writes = vi.spyOn(server.store, "writeSpans");
  const spans = Array.from({ length: 2100 }, (_, n) =>
    span(n < 3 ? { text: "a ".repeat(1_500_000) } : {}, {
      traceId: hexId(1 + (n % 30), 32),
      spanId: hexId(n + 1),
    }),
  );
  const { lines } = await run("large", [await save("large.json", request(spans))]);
  expect(lines).toEqual([
    "large.json: 2,100 spans stored (30 traces)",
    "Open URL/traces?project=large&from=2026-03-04T05:06:00Z&to=2026-03-04T05:07:00Z",
  ]);
  expect(writes).toHaveBeenCalledTimes(3);
  expect((await server.read(lines[1].replace("Open URL/", ""))).traces).toHaveLength(30);
});

it("imports what it can, and says what it could not", async () => {
  const mixed = await save("mixed.json", request([span(), span({}, { spanId: "x" })]));
  const logs = await save("logs.json", { resourceLogs: [] });
  expect(await run("mixed", ["missing.json", logs, mixed])).toEqual({
    complete: false,
    lines: [
      "missing.json: not imported: no such file or directory",
      "logs.json: not imported: it holds no spans; its logs were left out: Belay stores traces",
      'mixed.json: line 1: 1 span refused: "spanId" is not an id in hex or base64',
      "mixed.json: 1 span stored, 1 refused (1 trace)",
      "In all: 1 span stored, 1 refused (1 trace); 2 of 3 files not imported",
      `Open URL/traces/${TRACE_ID}?project=mixed`,
    ],
  });
});

it("imports the files under a folder, and names the line that it cannot read", async () => {
  await mkdir(join(folder, "week/monday"), { recursive: true });
  await mkdir(join(folder, "empty"));
  await symlink(join(folder, "week"), join(folder, "week/loop"));
  await save("week/.DS_Store", "");
  await save("week/monday/a.json", request([span()]));
  const lines = [1, 2].map((id) => asJson(request([span({}, { spanId: hexId(id) })])));
  await writeFile(join(folder, "week/b.jsonl"), lines.join('\n{"resourceSpans":[\n'));
  expect(await run("folder", ["week", "empty"])).toEqual({
    complete: false,
    lines: [
      "week/b.jsonl: line 2: invalid JSON: it is cut short",
      "week/b.jsonl: 2 spans stored, 1 part not read (1 trace)",
      "week/monday/a.json: 0 spans stored, 1 already there (1 trace)",
      "empty: not imported: the folder has no files",
      "In all: 2 spans stored, 1 already there, 1 part not read (1 trace); 1 of 3 files not imported",
      `Open URL/traces/${TRACE_ID}?project=folder`,
    ],
  });
});

it("passes on the server's reason for refusing spans", async () => {
  const refusals = [{ reason: "too old", spans: 1 }];
  vi.spyOn(server.store, "writeSpans").mockResolvedValue({ stored: 0, duplicates: 0, refusals });
  expect(await run("old", [await save("old.json", request([span()]))])).toEqual({
    complete: false,
    lines: ["old.json: 1 span refused: too old", "old.json: 0 spans stored, 1 refused (0 traces)"],
  });
});

it("waits for a busy server", async () => {
  vi.spyOn(server.store, "writeSpans").mockRejectedValueOnce(new StoreBusyError());
  const { complete, lines } = await run("busy", [await save("busy.json", request([span()]))]);
  expect(complete).toBe(true);
  expect(lines[0]).toContain("retrying: URL answered 503");
  expect(await server.read("summary?project=busy")).toMatchObject({ spans: 1 });
});

it("says when no server is there, or something else is", async () => {
  const file = await save("lost.json", request([span()]));
  const gone = await startServer({ store: server.store, host: "127.0.0.1", port: 0 });
  await gone.close();
  await expect(run("lost", [file], gone.url)).rejects.toThrow(`No server answers at ${gone.url}`);
  await expect(run("lost", [file], `${server.url}/blog`)).rejects.toThrow("not a Belay server");
});
