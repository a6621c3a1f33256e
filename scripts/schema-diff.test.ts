import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { startEngine } from "../packages/store/src/database/embedded/engine.ts";
import { migrate } from "../packages/store/src/database/migrate.ts";
import { LABELS } from "../packages/store/src/lists/trace-labels.ts";
import { createDataDir } from "../packages/store/src/test-support/test-database.ts";
import { diffSchemas } from "./schema-diff.js";

const read = (path) => readFileSync(new URL(`../prisma/${path}`, import.meta.url), "utf8");
const schema = read("schema.prisma");

// Leaves out storage parameters, which a migration may set and a Prisma schema cannot.
const DESCRIBE_TABLES = `
  SELECT concat_ws(' ', attrelid::regclass, attname, format_type(atttypid, atttypmod), attnotnull,
                   pg_get_expr(adbin, adrelid)) AS part
  FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
    LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
  WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped
  UNION ALL SELECT regexp_replace(indexdef, ' WITH \\(.*?\\)', '')
  FROM pg_indexes WHERE schemaname = 'public'
  UNION ALL SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
  FROM pg_constraint WHERE connamespace = 'public'::regnamespace AND contype IN ('p', 'u', 'f')
  ORDER BY part`;

test("a new field becomes SQL", async () => {
  const changed = schema.replace("model Project {", "model Project {\n  colour String?");

  expect(await diffSchemas(schema, changed)).toMatch(/"Project" ADD COLUMN +"colour" TEXT;/);
});

test("the schema has no change that awaits `npm run migration`", async () => {
  expect(await diffSchemas(read("migrations/schema.snapshot"), schema)).toBeUndefined();
});

test("the migrations build the tables that the schema describes", async () => {
  const directory = await createDataDir();
  const engine = await startEngine(directory.clusterDir);
  onTestFinished(() => engine.stop().finally(directory.remove));
  const { pool } = engine;

  await engine.withoutTimeLimit(migrate);
  await pool.query("DROP TABLE _prisma_migrations");
  const migrated = await pool.query(DESCRIBE_TABLES);

  await pool.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE EXTENSION pg_trgm");
  await pool.query(await diffSchemas(undefined, schema));
  // A Prisma schema has no expressions. This one must be the same as in the queries.
  await pool.query(`CREATE INDEX "AgentTrace_labels_idx" ON "AgentTrace"
    USING GIN (${LABELS.replaceAll(/\bt\./g, "")}) WHERE "isIndexed"`);
  const described = await pool.query(DESCRIBE_TABLES);

  expect(migrated.rows).toEqual(described.rows);
  expect(migrated.rows).toContainEqual({ part: '"Project" name text t' });
});
