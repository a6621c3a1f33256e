import { execFile } from "node:child_process";
import { cp, mkdir, mkdtemp, readdir, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runBelay } from "../test-support/belay-process.ts";

const ROOT = join(import.meta.dirname, "../..");
const IMPORT = 'import { createRegistry, defineTool } from "@belay/sdk";';
const read = (name) =>
  `defineTool({ name: "${name}", effect: "read", onFailure: { timeout: "report_gap", error: "report_gap" }, run: () => 1 })`;

let app: string;

// The app has a copy of the SDK of its own, as it does when `belay` is installed apart from it.
beforeAll(async () => {
  app = await mkdtemp(join(tmpdir(), "belay-check-"));
  const sdk = join(app, "node_modules/@belay/sdk");
  await mkdir(sdk, { recursive: true });
  for (const part of ["package.json", "dist"])
    await cp(join(ROOT, "packages/sdk", part), join(sdk, part), { recursive: true });
  await symlink(
    join(ROOT, "node_modules/@opentelemetry"),
    join(app, "node_modules/@opentelemetry"),
  );
});
afterAll(() => rm(app, { recursive: true }));

async function check(files: Record<string, string>, env = {}) {
  for (const [name, text] of Object.entries(files)) await writeFile(join(app, name), text);
  return runBelay(["check", join(app, Object.keys(files)[0])], env);
}

const toolsIn = (stdout) => stdout.match(/^\S+ v\d+(?=:)/gm);

test("it finds tools however an ES module exports them, and exits with handles open", async () => {
  const { code, stdout } = await check({
    "shapes.mjs": `${IMPORT}
      export const named = ${read("named")};
      export default ${read("by_default")};
      export const list = [named, ${read("in_array")}];
      export const agent = { tools: { a: ${read("in_object")} }, get lazy() { throw new Error("no key"); } };
      agent.self = agent;
      export const map = new Map([["a", ${read("in_map")}]]);
      export const registry = createRegistry([${read("old")}, ${read('old", version: "2')}]);
      setInterval(() => {}, 1000);`,
  });

  expect(toolsIn(stdout)).toEqual([
    "by_default v1",
    "in_array v1",
    "in_map v1",
    "in_object v1",
    "named v1",
    "old v1",
    "old v2",
  ]);
  expect(stdout).toContain("7 tools, 0 errors, 0 warnings.");
  expect(code).toBe(0);
});

test("it loads CommonJS", async () => {
  const { code, stdout } = await check({
    "common.cjs": `const { defineTool } = require("@belay/sdk"); module.exports = { a: ${read("a")} };`,
  });
  expect([code, toolsIn(stdout)]).toEqual([0, ["a v1"]]);
});

test("it loads TypeScript, with path aliases, .js specifiers and top-level await", async () => {
  const { code, stdout, stderr } = await check({
    "index.ts": `export * from "./first.js"; export { default } from "@/second"; await Promise.resolve();`,
    "first.ts": `${IMPORT} enum Kind { A } export const a: unknown = ${read("a")};`,
    "second.ts": `${IMPORT} export default [${read("b")}];`,
    "tsconfig.json": `{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }`,
  });
  expect([code, stderr, toolsIn(stdout)]).toEqual([0, "", ["a v1", "b v1"]]);
});

test("an error fails it, with the fix, and a warning does not", async () => {
  const failing = await check({
    "unsafe.mjs": `${IMPORT} export default defineTool({ name: "pay", effect: "write", handoffQueue: "finance", onFailure: { unknown: "retry_once" }, run() {} });`,
  });
  const alike = (name) => read(`${name}", description: "Finds an order.`);
  const warned = await check({
    "alike.mjs": `${IMPORT} export default [${alike("a")}, ${alike("b")}];`,
  });

  expect(failing.stdout).toMatch(/Fails +No decision. By default: Hands off to "finance"/);
  expect(failing.stdout).toMatch(
    /error in pay v1 \(unsafe_retry\)\n.*\n {2}Fix: Set onFailure.unknown/,
  );
  expect(warned.stdout).toContain("0 errors, 1 warning.");
  expect([failing.code, warned.code]).toEqual([1, 0]);
});

test.each([
  ["has no tools", `${IMPORT} export const make = () => ${read("a")};`, /no_tools/],
  [
    "throws",
    'throw new Error("API_KEY is not set");',
    /could not be loaded.\nError: API_KEY is not set\n.*bad.mjs:1/,
  ],
  ["exits", "process.exit(0);", /never finished loading/],
])("a module that %s fails it", async (_, text, message) => {
  const { code, stdout, stderr } = await check({ "bad.mjs": text });
  expect(stdout + stderr).toMatch(message);
  expect(code).toBe(1);
});

test("a missing module is named", async () => {
  const { code, stderr } = await runBelay(["check", join(app, "nope.ts")]);
  expect([code, stderr]).toEqual([1, `error: There is no module at ${join(app, "nope.ts")}.\n`]);
});

test("it runs neither a tool nor a queued retry that is due, and loses no retry", async () => {
  const env = { BELAY_STATE_DIR: join(app, "state") };
  const node = (...args) =>
    promisify(execFile)(process.execPath, args, {
      cwd: app,
      env: { ...process.env, ...env, BELAY_URL: undefined },
    });
  await writeFile(
    join(app, "mail.mjs"),
    `import { writeFileSync } from "node:fs"; ${IMPORT}
    export const mail = defineTool({
      name: "mail", effect: "write", idempotent: true, handoffQueue: "ops",
      onFailure: { error: "queue_retry", unknown: "queue_retry" }, queueRetry: { delayMs: 1 },
      run() {
        if (process.argv.includes("down")) throw new Response(null, { status: 429 });
        writeFileSync(${JSON.stringify(join(app, "sent"))}, "");
      },
    });`,
  );
  await writeFile(
    join(app, "queue.mjs"),
    'import { mail } from "./mail.mjs"; await mail.call({ to: 1 });',
  );
  await node("queue.mjs", "down");

  const { code } = await check(
    {
      "slow.mjs":
        'export * from "./mail.mjs"; import { mail } from "./mail.mjs"; await mail.call({ to: 2 }); await new Promise((go) => setTimeout(go, 2600));',
    },
    env,
  );
  expect(code).toBe(0);
  expect(await readdir(app)).not.toContain("sent");

  await writeFile(
    join(app, "drain.mjs"),
    'import { drain } from "@belay/sdk"; import { mail } from "./mail.mjs"; console.log((await drain([mail])).length);',
  );
  expect((await node("drain.mjs")).stdout).toBe("1\n");
  expect(await readdir(app)).toContain("sent");
});
