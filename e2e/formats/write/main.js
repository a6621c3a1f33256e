/** npm run fixtures: writes this release's data directory, backup and file journal, and what they hold. */
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { mock } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../../package.json" with { type: "json" };
import { writeBackup } from "../../../packages/store/dist/backup/write-backup.js";
import { openDatabase } from "../../../packages/store/dist/database/open-database.js";
import { LAYOUT } from "../../../packages/store/dist/layout.js";
import { LIMITS } from "../../../packages/store/dist/limits.js";
import { Projects } from "../../../packages/store/dist/projects.js";
import { continueRebuilds, startRebuild } from "../../../packages/store/dist/rebuild/rebuild.js";
import { packFolder } from "../test-support/archive.js";
import { openBelay } from "../test-support/open-belay.js";
import { toolSpan } from "../test-support/otlp.js";
import { runAgentScript } from "../test-support/run-agent.js";
import { fill } from "./fill.js";
import { record } from "./record.js";

/** Long enough for the server to compact and index what it has. */
const LULL_MS = 4000;

const checkout = resolve(import.meta.dirname, "../../..");
const target = resolve(import.meta.dirname, "../fixtures", manifest.version);
if (existsSync(target)) {
  console.error(
    `${relative(".", target)} exists. If that version is not released, delete it first.`,
  );
  process.exit(1);
}

const scratch = mkdtempSync(join(tmpdir(), "belay-fixtures-"));
const [dataDir, stateDir, draft] = ["data", "state", "draft"].map((name) => join(scratch, name));
try {
  mkdirSync(draft);
  const filled = await writeDatabase();
  const fileWrites = await runAgentScript(join(import.meta.dirname, "writing-agent.js"), {
    BELAY_STATE_DIR: stateDir,
  });
  const writtenAt = new Date().toISOString();
  await stopMidRebuildAndBackUp();
  pack(dataDir, "data.tar.br");
  pack(stateDir, "journal.tar.br");

  mock.timers.enable({ apis: ["Date"], now: Date.parse(writtenAt) });
  const belay = await openBelay({ dataDir });
  const recorded = await record(belay, filled).finally(belay.close);
  const expected = JSON.stringify({ writtenAt, ...filled, fileWrites, ...recorded });
  checkPaths(expected);
  writeFileSync(join(draft, "expected.json"), `${expected}\n`);
  cpSync(draft, target, { recursive: true });
  console.log(`Wrote ${relative(".", target)}.`);
} finally {
  rmSync(scratch, { recursive: true });
}

/** The last span is stored but neither compacted nor indexed. */
async function writeDatabase() {
  const belay = await openBelay({ dataDir });
  try {
    const filled = await fill(belay, join(scratch, "copy-of-journal"));
    const rootlessAtMs = Date.now() - 60_000;
    await belay.ask("POST", "import", toolSpan(rootlessAtMs, 1));
    await sleep(LULL_MS);
    await belay.ask("POST", "import", toolSpan(rootlessAtMs, 2));
    return { ...filled, rootlessAtMs };
  } finally {
    await belay.close();
  }
}

/** A server would finish so small a rebuild at once, so its steps are taken here. */
async function stopMidRebuildAndBackUp() {
  const database = await openDatabase({ dataDir });
  const { prisma } = database;
  try {
    await startRebuild({ prisma, projects: new Projects(prisma) }, { project: "archive" });
    await continueRebuilds(database, LIMITS).next();
    await checkCoverage(prisma);
    await writeFile(join(draft, "belay.backup"), writeBackup(database));
  } finally {
    await database.close();
  }
}

async function checkCoverage(prisma) {
  for (const table of Object.keys(LAYOUT)) {
    const rows = await prisma.$executeRawUnsafe(`SELECT FROM "${table}"`);
    assert(rows > 0, `${table} is empty. Give it a row in e2e/formats/write/fill.js.`);
  }
  const chunks = await prisma.spanChunk.findMany();
  const codecs = new Set(chunks.map(({ spans, tail }) => spans[0] ?? tail[0]));
  assert.equal(codecs.size, 2, "A codec of chunks is unused.");
  assert(
    chunks.some(({ spans }) => spans.length > 0),
    "No chunk is long enough to be sliced.",
  );
}

function pack(folder, name) {
  checkPaths(packFolder(folder, join(draft, name)));
}

function checkPaths(contents) {
  for (const path of [checkout, scratch, homedir()])
    assert(!contents.includes(`${path}/`), `A fixture names the folder ${path}.`);
}
