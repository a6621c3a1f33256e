import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { configureWrites } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { inject, onTestFinished } from "vitest";

/** A new project on the shared server, with a journal directory of its own. */
export function newProject() {
  const url = inject("belayUrl");
  const project = `test-${crypto.randomUUID()}`;
  const stateDir = mkdtempSync(join(tmpdir(), "belay-adapters-"));
  onTestFinished(() => rmSync(stateDir, { recursive: true, force: true }));
  const read = async (path) => (await fetch(`${url}/api/v1/${path}?project=${project}`)).json();
  return { url, project, stateDir, read };
}

/** Traces this process into a new project. Returns a function that reads the server's figures. */
export function traceToServer() {
  const { url, project, stateDir, read } = newProject();
  configureWrites({ stateDir });
  const tracing = startTracing({ url, project, serviceName: "test" });
  onTestFinished(() => tracing.shutdown());
  return async () => {
    await tracing.flush();
    const [{ tools }, summary, { traces }] = await Promise.all(
      ["tools", "summary", "traces"].map(read),
    );
    const details = await Promise.all(traces.map(({ traceId }) => read(`traces/${traceId}`)));
    const calls = details
      .flatMap(({ spans }) => spans.map(({ attributes }) => attributes))
      .filter((attributes) => attributes["belay.effect"]);
    return { tools, summary, calls };
  };
}
