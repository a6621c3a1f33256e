import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { newProject } from "./test-support/project.ts";

const EXAMPLES = join(import.meta.dirname, "../../examples");

it.each(readdirSync(EXAMPLES).filter((name) => name.endsWith(".js")))(
  "%s runs, and its calls reach the server",
  async (name) => {
    const { url, project, stateDir, read } = newProject();
    const env = {
      ...process.env,
      BELAY_URL: url,
      BELAY_PROJECT: project,
      BELAY_STATE_DIR: stateDir,
    };
    const { stdout } = await promisify(execFile)(process.execPath, [join(EXAMPLES, name)], { env });

    expect(stdout).toMatch(/"euros":40.*12 in stock/s);
    const { tools } = await read("tools");
    expect(tools.sort((a, b) => a.name.localeCompare(b.name))).toMatchObject([
      { name: "get_price", calls: 1, fallbackServed: 0 },
      { name: "get_stock", calls: 1, fallbackServed: 1 },
    ]);
  },
);
