import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";

/** Node 20 cannot import WebAssembly, so this does by hand what the package's entry does. */
async function loadEngine() {
  const entry = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm");
  const wasm = await readFile(join(dirname(entry), "schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  /** @type {() => void} */ (instance.exports.__wbindgen_start)();
}

const loaded = loadEngine();

/** @param {unknown} value */
const succeed = async (value) => ({ ok: true, value });

/** The engine insists on a connection, but needs nothing from it to compare two schemas. */
const noDatabase = {
  provider: "postgres",
  adapterName: "none",
  errorRegistry: {},
  connect: () => succeed(noDatabase),
  executeScript: () => succeed(undefined),
  executeRaw: () => succeed(0),
  queryRaw: () => succeed({ columnNames: [], columnTypes: [], rows: [] }),
};

/** @param {string} content */
const target = (content) => ({
  tag: /** @type {const} */ ("schemaDatamodel"),
  files: [{ path: "schema.prisma", content }],
});

/**
 * The SQL that leads from one Prisma schema to another, or undefined if they need the same tables.
 * @param {string | undefined} from Undefined for an empty database.
 * @param {string} to
 */
export async function diffSchemas(from, to) {
  await loaded;
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [["schema.prisma", to]] },
    () => {},
    noDatabase,
  );
  const { exitCode, stdout } = await engine.diff({
    from: from === undefined ? { tag: "empty" } : target(from),
    to: target(to),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? undefined : `${stdout?.trimEnd()}\n`;
}
