import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { emptyProject } from "./test-support/empty-project.ts";

const ROOT = join(import.meta.dirname, "../..");
const NODES = [process.execPath, process.env.BELAY_TEST_OTHER_NODE].filter(Boolean);
const PATIENCE = { timeout: 50_000, interval: 200 };

const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const firstExample = (markdown: string) => /^```js\n(.*?)^```$/ms.exec(markdown)[1];
const sdk = JSON.parse(read(ROOT, "packages/sdk/package.json"));
const filesOf = (target) =>
  typeof target === "string" ? [target] : Object.values(target).flatMap(filesOf);
const entries = Object.entries(sdk.exports)
  .filter(([, target]) => !filesOf(target).some((file) => file.includes("/adapters/")))
  .map(([path]) => join(sdk.name, path));

const folder = mkdtempSync(join(tmpdir(), "belay-tarballs-"));
const tarball = (name: string) => join(folder, `belay-${name}-${sdk.version}.tgz`);
const projects = NODES.map((node, index) => emptyProject(join(folder, `app-${index}`), node));

beforeAll(async () => {
  await promisify(execFile)("npm", ["run", "pack", "--", folder], { cwd: ROOT });
  // With no network and nothing cached, the server must have brought everything.
  const alone = ["--global", "--offline", "--cache", join(folder, "empty-cache")];
  await Promise.all(
    projects.flatMap((project) => [
      project.run(["npm", "install", "--prefer-offline", "--no-audit", tarball("sdk")]),
      project.run(["npm", "install", ...alone, "--no-audit", tarball("server")]),
    ]),
  );
}, 600_000);
afterAll(() => rmSync(folder, { recursive: true }));

describe("the SDK's tarball", () => {
  const [project] = projects;
  const modules = join(project.dir, "node_modules");

  test("has a README, a licence and the build, without tests", () => {
    const dir = join(modules, sdk.name);
    expect(readdirSync(dir)).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
    const files = readdirSync(dir, { recursive: true });
    expect(files.filter((file) => /\.test[.-]|test-support/.test(file))).toEqual([]);
    expect(files).toEqual(
      expect.arrayContaining(
        Object.values(sdk.exports)
          .flatMap(filesOf)
          .map((file) => join(file)),
      ),
    );
  });

  test("brings neither the server nor an optional peer", () => {
    const unwanted = [...Object.keys(sdk.peerDependenciesMeta), "next", "@prisma", "hono"];
    expect(unwanted.filter((name) => existsSync(join(modules, name)))).toEqual([]);
    expect(readdirSync(join(modules, "@belay"))).toEqual(["sdk"]);
  });

  test.each([
    ["nodenext", "nodenext", "app.mts"],
    ["nodenext", "nodenext", "app.cts"],
    ["bundler", "preserve", "app.ts"],
  ])("has types under %s, with module %s, in %s", async (resolution, module, file) => {
    project.write(
      file,
      `${entries.map((entry, index) => `export * as entry${index} from "${entry}";`).join("\n")}
      import { defineTool } from "@belay/sdk";
      defineTool({ name: "count", effect: "read", run: () => 1 }).call({}).then((result) => {
        if (result.status !== "ok") return;
        result.data satisfies number;
        // @ts-expect-error
        result.data satisfies string;
      });`,
    );
    const options = `--strict --noEmit --module ${module} --moduleResolution ${resolution} --types node`;
    const tsc = join(ROOT, "node_modules/.bin/tsc");
    const { stdout } = await project.run([tsc, ...options.split(" "), file]);
    expect(stdout).toBe("");
  });
});

test("the server's tarball has all that its packages ask for", async () => {
  const { stdout } = await projects[0].run(["npm", "ls", "--global", "--all", "--parseable"]);
  expect(stdout).toMatch(/node_modules.react-dom$/m);
});

describe.concurrent.each(NODES.map((node, index) => [node, projects[index]]))(
  "on %s",
  (node, project) => {
    let server: ReturnType<typeof project.start>;
    let url: string;
    const get = (path: string) => fetch(new URL(path, url));
    const hasTraces = async (name: string) =>
      (await (await get(`/api/v1/summary?project=${name}`)).json()).traces > 0;

    beforeAll(async () => {
      server = project.start(["belay", "serve", "--port", "0", "--no-demo"]);
      [, url] = await server.printed(/Belay is ready at (\S+)\n/);
    });
    afterAll(() => server.signal("SIGKILL"));

    test.sequential("import and require give one and the same SDK, without a warning", async () => {
      project.write(
        "both.cjs",
        `for (const entry of ${JSON.stringify(entries)}) {
        const required = require(entry);
        import(entry).then((imported) => require("node:assert").deepStrictEqual({ ...required }, { ...imported }));
      }
      console.log(typeof require("@belay/sdk").defineTool);`,
      );
      expect(await project.run([node, "both.cjs"])).toEqual({ stdout: "function\n", stderr: "" });
    });

    test.sequential("the SDK's own example runs", async () => {
      project.write(
        "own.mjs",
        firstExample(read(project.dir, "node_modules/@belay/sdk/README.md")),
      );
      expect((await project.run([node, "own.mjs"])).stdout).toContain("units: 12");
    });

    test.sequential("the README's first example reaches the API and the metrics", async () => {
      project.write("shop.mjs", firstExample(read(ROOT, "README.md")));
      const { stdout } = await project.run([node, "shop.mjs"], { BELAY_URL: url });
      expect(stdout).toContain("price: 19.5");
      // An exiting process waits only briefly for the commit.
      await vi.waitUntil(() => hasTraces("default"), PATIENCE);

      const { tools } = await (await get("/api/v1/tools")).json();
      expect(tools).toMatchObject([{ name: "get_price", calls: 1, fallbackServed: 1 }]);
      expect(await (await get("/metrics")).text()).toMatch(
        /^agent_fallback_activations_total\{.*"snapshot".*\} 1$/m,
      );
    });

    test.sequential("the dashboard shows it, with its scripts, styles and fonts", async () => {
      const { traces } = await (await get("/api/v1/traces")).json();
      const assets = new Set<string>();
      for (const page of ["/", "/traces", `/traces/${traces[0].traceId}`]) {
        const response = await get(page);
        const html = await response.text();
        expect([page, response.status, html.includes("get_price")]).toEqual([page, 200, true]);
        for (const [asset] of html.matchAll(/\/_next\/static\/[^"\\]+/g)) assets.add(asset);
      }
      expect([...assets].join()).toMatch(/(?=.*\.js)(?=.*\.css)(?=.*\.woff2)/);
      for (const asset of assets) expect([asset, (await get(asset)).status]).toEqual([asset, 200]);
      expect((await get("/nowhere")).status).toBe(404);
    });

    test.sequential("belay check reads tools that were made with the project's SDK", async () => {
      project.write(
        "tools.ts",
        `import { defineTool } from "@belay/sdk";
      const onFailure = { timeout: "report_gap", error: "report_gap" } as const;
      export const count = defineTool({ name: "count", effect: "read", onFailure, run: () => 1 });`,
      );
      expect((await project.run(["belay", "check", "tools.ts"])).stdout).toMatch(/^count v1:/m);
    });

    test.sequential("the demo fills, and the server stops having logged nothing amiss", async () => {
      const demo = project.start(["belay", "demo", "--url", url]);
      await vi.waitUntil(() => hasTraces("demo"), PATIENCE).finally(() => demo.signal("SIGTERM"));

      const { code, stderr } = await server.signal("SIGTERM");
      expect([code, stderr]).toEqual([0, expect.stringMatching(/^(\{"level":"info".*\n)+$/)]);
    });
  },
);
