import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";

const PROGRAM = `
  import { startTracing } from "@belay/sdk/node";
  import { trace } from "@opentelemetry/api";
  startTracing();
  trace.getTracer("app").startSpan("work").end();
`;

/** What a process says as it exits with one span for a server. With no handler, none listens. */
async function lastWords(handler) {
  const server = createServer((request, response) =>
    request.resume().on("end", () => handler(response)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const env = { ...process.env, BELAY_URL: `http://127.0.0.1:${server.address().port}` };
  if (!handler) server.close();
  const args = ["--input-type=module", "--eval", PROGRAM];
  const run = promisify(execFile)(process.execPath, args, { env, cwd: import.meta.dirname });
  return (await run.finally(() => server.close().closeAllConnections())).stderr;
}

describe.concurrent("a process that exits", () => {
  it("waits for a server that is busy", async () => {
    expect(await lastWords((response) => setTimeout(() => response.end(), 2500))).toBe("");
  });

  it("does not call a span dropped if the server may have it", async () => {
    expect(await lastWords((response) => response.destroy())).toMatch(
      /^Belay sent 1 span that may not be stored: .* did not confirm them/,
    );
  });

  it("says that no server was there", async () => {
    expect(await lastWords()).toMatch(/^Belay dropped 1 span: .*ECONNREFUSED/);
  });
});
