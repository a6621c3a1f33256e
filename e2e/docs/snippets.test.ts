import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, it } from "vitest";
import { startBelay } from "../test-support/belay-process.ts";

const ROOT = join(import.meta.dirname, "../..");
const run = promisify(execFile);

const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, text: readFileSync(join(ROOT, path), "utf8") }));

// Inside the checkout, so that the snippets' imports resolve as a reader's would.
const folder = mkdtempSync(join(ROOT, ".snippets-"));
afterAll(() => rmSync(folder, { recursive: true }));

function writeSnippets(language, extension) {
  return pages.flatMap(({ path, text }) =>
    [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms"))].map(
      ([, code], index) => {
        const file = join(folder, `${basename(path, ".md")}-${index + 1}.${extension}`);
        writeFileSync(file, code);
        return file;
      },
    ),
  );
}

it("compiles every TypeScript snippet", async () => {
  const files = writeSnippets("ts", "mts");
  const compilerOptions = { noEmit: true, rootDir: "." };
  const config = { extends: "../tsconfig.json", compilerOptions, include: [], files };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));

  const { stdout } = await run("npx", ["tsc", "-p", folder], { cwd: ROOT }).catch(
    (failure) => failure,
  );
  expect(files.length).toBeGreaterThan(0);
  expect(stdout).toBe("");
});

it("runs every JavaScript snippet, and the README's reaches the server", async () => {
  const belay = await startBelay();
  try {
    const env = { ...process.env, BELAY_URL: belay.url };
    for (const file of writeSnippets("js", "mjs")) await run(process.execPath, [file], { env });
    const { tools } = await (await fetch(`${belay.url}/api/v1/tools`)).json();
    expect(tools).toMatchObject([{ name: "get_price", calls: 1, fallbackServed: 1 }]);
  } finally {
    await belay.stop();
  }
});

it.each(pages)("has no broken link in $path", ({ path, text }) => {
  const anchorsOf = (file) =>
    [...readFileSync(file, "utf8").matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...text.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(
    ([, target, anchor]) => {
      const file = join(ROOT, target ? join(dirname(path), target) : path);
      return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
