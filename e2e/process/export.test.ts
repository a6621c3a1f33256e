import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { runBelay, startBelay } from "../test-support/belay-process.ts";

const BIN = join(import.meta.dirname, "../../apps/cli/bin/belay.js");

let belay;
let folder;
const run = (...args) => runBelay(args, { BELAY_URL: belay.url });
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "belay-export-"));
  belay = await startBelay();
  const env = { ...process.env, BELAY_URL: belay.url, BELAY_PROJECT: "sdk" };
  for (const example of ["pricing", "articles", "customers"]) {
    const main = join(import.meta.dirname, `../../examples/dist/${example}/main.js`);
    execFileSync(process.execPath, [main], { env, stdio: "ignore" });
  }
});
afterAll(async () => {
  await belay.stop();
  rmSync(folder, { recursive: true });
});

function figuresOf(project) {
  const read = async (path) =>
    (await fetch(`${belay.url}/api/v1/${path}?project=${project}&limit=1000`)).json();
  return Promise.all(["summary", "tools", "traces"].map(read));
}

it.each(["traces.jsonl", "traces.pb.gz"])("imports the SDK's spans back from %s", async (name) => {
  const file = join(folder, name);
  expect(await run("export", "--project", "sdk", "-o", file)).toMatchObject({ code: 0 });
  expect(await run("import", file, "--project", name)).toMatchObject({ code: 0, stderr: "" });
  const figures = await figuresOf("sdk");
  expect(figures[1].tools.some(({ fallbackActivations }) => fallbackActivations > 0)).toBe(true);
  expect(await figuresOf(name)).toEqual(figures);
});

it("pipes a filtered export into an import", async () => {
  const { stdout: input } = await run("export", "--project", "sdk", "--fallback");
  const args = [BIN, "import", "--url", belay.url, "--project", "piped"];
  expect(execFileSync(process.execPath, args, { input }).toString()).toMatch(/^standard input: /);
  const [, , { traces }] = await figuresOf("piped");
  const url = `${belay.url}/api/v1/traces?project=sdk&fallback=true&limit=1000`;
  expect(traces).toEqual((await (await fetch(url)).json()).traces);
});

it("replaces no file, and leaves none after a failure", async () => {
  const [kept, absent] = [join(folder, "kept"), join(folder, "absent")];
  writeFileSync(kept, "mine");
  expect((await run("export", "-o", kept)).stderr).toContain("file already exists");
  expect(readFileSync(kept, "utf8")).toBe("mine");
  const failed = await run("export", "-o", absent, "--from", "yesterday");
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining("ISO 8601") });
  expect(existsSync(absent)).toBe(false);
});
