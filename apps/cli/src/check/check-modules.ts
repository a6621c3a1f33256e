import { releaseCheck } from "@belay/sdk";
import { injectFaults, isolateWrites } from "@belay/sdk/testing";
import { findTools } from "./find-tools.ts";
import { loadModule } from "./load-module.ts";
import { formatReport } from "./report.ts";

/** From here on, no tool in this process can run. */
export async function checkModules(paths: string[]): Promise<{ report: string; passed: boolean }> {
  // Defining a tool starts a worker for its queued retries, and a module may call one as it loads.
  isolateWrites();
  const error = Object.assign(new Error("belay check runs no tools."), { status: 400 });
  injectFaults([{ error }, { kind: "model", error }]);

  const modules: unknown[] = [];
  for (const path of paths) modules.push(await loadModule(path));
  const { tools, agents } = findTools(modules);
  const problems = releaseCheck([...tools, ...agents]);
  return {
    report: formatReport(tools, problems),
    passed: problems.every(({ severity }) => severity !== "error"),
  };
}
