import { execFile } from "node:child_process";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startBelay } from "../test-support/belay-process.ts";

let belay;
let projects = 0;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay?.stop());

const PRELUDE = `
  import { defineTool, step, traceAgent } from "@belay/sdk";
  import { startTracing } from "@belay/sdk/node";
  import { trace } from "@opentelemetry/api";
  import { NodeSDK, tracing as otel } from "@opentelemetry/sdk-node";

  const tool = defineTool({ name: "echo", effect: "read", run: (input) => input });
  const work = () => traceAgent({ name: "agent" }, () => step(() => tool.call({ drink: "oolong" })));

  const appSpans = new otel.InMemorySpanExporter();
  const startApp = (options, ...more) => new NodeSDK({
    autoDetectResources: false, metricReaders: [], logRecordProcessors: [],
    spanProcessors: [new otel.SimpleSpanProcessor(appSpans), ...more], ...options,
  }).start();
  const printAppSpans = () => console.log(JSON.stringify(appSpans.getFinishedSpans().map(
    (span) => ({ spanId: span.spanContext().spanId, name: span.name, attributes: span.attributes }),
  )));
`;

/** Runs a program against a project of its own, and returns what it printed and what Belay holds. */
async function runAgent(program) {
  const project = `agent-${++projects}`;
  const env = { ...process.env, BELAY_URL: belay.url, BELAY_PROJECT: project };
  const args = ["--input-type=module", "--eval", PRELUDE + program];
  const ended = await new Promise((resolve) =>
    execFile(process.execPath, args, { env, cwd: import.meta.dirname }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, signal: error?.signal, stdout, stderr }),
    ),
  );
  const read = async (path) =>
    (await fetch(`${belay.url}/api/v1/${path}?project=${project}`)).json();
  const { traces } = await read("traces");
  const details = await Promise.all(traces.map(({ traceId }) => read(`traces/${traceId}`)));
  return { ...ended, spans: details.flatMap(({ spans }) => spans) };
}

const idsOf = (spans) => spans.map(({ spanId }) => spanId).sort();

describe("a short-lived process loses no span", () => {
  it.each([
    ["runs out of work", "", { code: 0 }],
    ["calls process.exit", "process.exit(3)", { code: 3 }],
    ["throws", 'throw new Error("bug")', { code: 1 }],
    [
      "is terminated",
      'setInterval(() => {}, 1000); process.kill(process.pid, "SIGTERM")',
      { signal: "SIGTERM" },
    ],
    [
      "is frozen for good after flush()",
      'await tracing.flush(); process.kill(process.pid, "SIGKILL")',
      { signal: "SIGKILL" },
    ],
  ])("when it %s", async (_, ending, exit) => {
    const run = await runAgent(`const tracing = startTracing(); await work(); ${ending}`);
    expect(run).toMatchObject(exit);
    expect(run.spans).toHaveLength(4);
    expect(run.stderr).not.toContain("dropped");
  });
});

it("exits, and says what was lost, when the server never answers", async () => {
  const run = await runAgent(`
    const { createServer } = await import("node:net");
    const deaf = createServer((socket) => socket.unref()).listen(0, "127.0.0.1").unref();
    await new Promise((resolve) => deaf.on("listening", resolve));
    startTracing({ url: "http://127.0.0.1:" + deaf.address().port });
    await work();
  `);
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining("Belay dropped 4 spans") });
});

describe("beside the app's own provider", () => {
  it("both backends get the same spans, and only Belay the content", async () => {
    const run = await runAgent("startApp(); startTracing(); await work(); printAppSpans();");
    expect(run.spans).toHaveLength(4);
    expect(idsOf(JSON.parse(run.stdout))).toEqual(idsOf(run.spans));
    expect(run.stdout).toContain('"belay.outcome":"ok"');
    expect(run.stdout).not.toContain("oolong");
    expect(JSON.stringify(run.spans)).toContain("oolong");
  });

  it("the app gets the content on request", async () => {
    const run = await runAgent(
      'startApp(); startTracing({ content: "everywhere" }); await work(); printAppSpans();',
    );
    expect(run.stdout).toContain("oolong");
  });

  it("the app's sampler does not shrink Belay's counts", async () => {
    const run = await runAgent(`
      startApp({ sampler: new otel.AlwaysOffSampler() }); startTracing(); await work(); printAppSpans();
    `);
    expect(JSON.parse(run.stdout)).toEqual([]);
    expect(run.spans).toHaveLength(4);
    expect(run.spans.filter(({ parentSpanId }) => !parentSpanId)).toHaveLength(1);
  });

  it("the app's spans reach Belay once each through its processor", async () => {
    const run = await runAgent(`
      startApp({}, startTracing({ global: false }).spanProcessor);
      await trace.getTracer("app").startActiveSpan("request", (span) => work().then(() => span.end()));
      printAppSpans();
    `);
    expect(run.spans).toHaveLength(5);
    expect(idsOf(JSON.parse(run.stdout))).toEqual(idsOf(run.spans));
  });

  it("the app gets the spans with no Belay server at all", async () => {
    const run = await runAgent("startApp(); await work(); printAppSpans();");
    expect(JSON.parse(run.stdout)).toHaveLength(4);
    expect(run.spans).toEqual([]);
  });
});
