// npm run migration -- <name>: writes the changes to prisma/schema.prisma as a new migration.
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { diffSchemas } from "./schema-diff.js";

const prisma = join(import.meta.dirname, "../prisma");
const snapshotFile = join(prisma, "migrations/schema.snapshot");

const [name = "", ...extra] = process.argv.slice(2);
if (!/^[a-z0-9_]+$/.test(name) || extra.length > 0) {
  console.error("Name the migration in snake case: npm run migration -- add_feedback");
  process.exit(1);
}

const schema = await readFile(join(prisma, "schema.prisma"), "utf8");
const previous = existsSync(snapshotFile) ? await readFile(snapshotFile, "utf8") : undefined;
const sql = await diffSchemas(previous, schema);
if (sql === undefined) {
  console.error("The schema has not changed since the last migration.");
  process.exit(1);
}

const stamp = new Date().toISOString().replace(/\D/g, "").slice(0, "yyyymmddhhmmss".length);
const directory = join(prisma, "migrations", `${stamp}_${name}`);
await mkdir(directory, { recursive: true });
await writeFile(join(directory, "migration.sql"), sql);
await writeFile(snapshotFile, schema);
console.log(`Wrote ${relative(".", directory)}/migration.sql. Read it before you commit it.`);
