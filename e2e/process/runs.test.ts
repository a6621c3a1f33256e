import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { createDataDir } from "../../packages/store/src/test-support/test-database.ts";
import { startBelay } from "../test-support/belay-process.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay?.stop());

/** The first model is always down. The second follows the script, and is down once that ends. */
const agentWith = (script, onFailure) => `
  import { defineAgent, defineTool, drain, runAgent, sleep } from "@belay/sdk";
  import { startTracing } from "@belay/sdk/node";
  import { scriptedModel } from "@belay/sdk/testing";

  const tracing = startTracing({ serviceName: "shop" });
  const refunds = [];
  const answers = [];
  const usage = { inputTokens: 100, outputTokens: 10 };
  const refund = (id) => ({ toolCalls: [{ name: "refund", arguments: { id }, id: crypto.randomUUID() }], usage });
  const down = { error: { status: 503 } };
  const agent = defineAgent({
    name: "shop",
    models: [scriptedModel(() => down, { name: "first" }), scriptedModel([${script}, down], { name: "second" })]
      .map((model) => ({ model, retry: { attempts: 1 } })),
    tools: [defineTool({ name: "refund", effect: "write", run: ({ id }) => refunds.push(id) })],
    onFailure: { failed: "${onFailure}" },
    queueRetry: { delayMs: 1 },
    onQueuedAnswer: ({ output }) => answers.push(output),
  });
`;

/** Each process has a disk of its own, so that only the server joins them. */
async function inProcess(project, script, work, onFailure = "report_gap") {
  const { dataDir, remove } = await createDataDir();
  onTestFinished(remove);
  const program = `${agentWith(script, onFailure)}
    const result = await ${work};
    await tracing.shutdown();
    console.log(JSON.stringify({ result, refunds, answers }));`;
  const env = {
    ...process.env,
    BELAY_URL: belay.url,
    BELAY_PROJECT: project,
    BELAY_STATE_DIR: dataDir,
  };
  const args = ["--input-type=module", "--eval", program];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, {
    env,
    cwd: import.meta.dirname,
  });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

const START = 'runAgent(agent, { input: "Refund A and B." })';
const read = async (project, path) =>
  (await fetch(`${belay.url}/api/v1/${path}?project=${project}`)).json();

it("counts a turn that failed over as one model call, and its tokens once", async () => {
  await inProcess("failover", 'refund("A"), { text: "Done.", usage }', START);
  expect(await read("failover", "summary")).toMatchObject({
    toolCalls: 1,
    modelCalls: 2,
    inputTokens: 200,
    outputTokens: 20,
  });
  expect((await read("failover", "tools")).tools).toMatchObject([{ name: "refund", attempts: 1 }]);
});

it("repeats no write when two other processes resume one state", async () => {
  const first = await inProcess("resume", 'refund("A")', START);
  const resume = `runAgent(agent, { resume: ${JSON.stringify(first.result.state)} })`;
  const later = await Promise.all(
    [1, 2].map(() => inProcess("resume", 'refund("B"), "Done."', resume)),
  );
  expect(later.map(({ result }) => result.outcome)).toEqual(["completed", "completed"]);
  expect([first, ...later].flatMap(({ refunds }) => refunds)).toEqual(["A", "B"]);
});

it("has another process finish a queued run", async () => {
  await inProcess("queue", 'refund("A")', START, "queue_retry");
  const worker = await inProcess("queue", 'refund("B"), "Done."', "drain([agent])", "queue_retry");
  expect(worker).toMatchObject({
    result: [{ tool: "shop", status: "completed" }],
    refunds: ["B"],
    answers: ["Done."],
  });
});

it("puts a run that is handed off in the inbox", async () => {
  const { result } = await inProcess("inbox", 'refund("A")', START, "handoff");
  const handoff = JSON.stringify(await read("inbox", `handoffs/${result.stopped.handoffId}`));
  for (const part of ["Refund A and B.", "Done: refund.", result.traceId])
    expect(handoff).toContain(part);
});
