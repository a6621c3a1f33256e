import { on } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { DEMO_PROJECT } from "@belay/sdk/conventions";
import { z } from "zod";
import type { Period, Totals } from "./history.ts";
import { setObjectives } from "./objectives.ts";
import { type DemoServer, demoApi } from "./post.ts";
import { DAY_MS, DEMO_DAYS } from "./story.ts";
import type { WorkerData, WorkerMessage } from "./worker.ts";

export interface DemoOptions extends DemoServer {
  /** In hundredths. */
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
}

const REFUSAL = z.object({ error: z.object({ message: z.string() }) });
const PROJECTS = z.object({
  projects: z.array(
    z.object({
      name: z.string(),
      firstTraceAt: z.string().nullable(),
      lastTraceAt: z.string().nullable(),
    }),
  ),
});

/**
 * Fills the demo project of a server up to now. It runs in a thread of its own, whose clock and
 * tracer are not those of the caller.
 */
export async function fillDemo({ onProgress, signal, ...server }: DemoOptions): Promise<Totals> {
  const period = await missingPeriod(server, signal);
  if (!server.apiKey) await setObjectives(server);
  // The server has the journal. The agents' own copy of it is needed only while they run.
  const stateDir = await mkdtemp(join(tmpdir(), "belay-demo-"));
  const workerData: WorkerData = { period, stateDir };
  const worker = new Worker(new URL("./worker.js", import.meta.url), { workerData });
  try {
    for await (const event of on(worker, "message", { signal })) {
      const message: WorkerMessage = event[0];
      onProgress?.("totals" in message ? 100 : Math.floor(message.progress * 100), 100);
      if ("totals" in message) return message.totals;
    }
    throw new Error("The demo stopped before its end.");
  } finally {
    await worker.terminate();
    await rm(stateDir, { recursive: true, force: true });
  }
}

async function missingPeriod(server: DemoServer, signal: AbortSignal | undefined): Promise<Period> {
  const { url, apiKey } = server;
  const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
  const response = await fetch(demoApi(server, "projects"), { headers, signal }).catch((cause) => {
    throw new Error(`No Belay server answers at ${url}.`, { cause });
  });
  if (!response.ok) {
    const said = REFUSAL.safeParse(await response.json().catch(() => undefined)).data;
    throw new Error(said?.error.message ?? `The server at ${url} answered ${response.status}.`);
  }
  const demo = PROJECTS.parse(await response.json()).projects.find(
    ({ name }) => name === DEMO_PROJECT,
  );

  const toMs = Date.now();
  const earliestMs = toMs - DEMO_DAYS * DAY_MS;
  const lastMs = demo?.lastTraceAt ? Date.parse(demo.lastTraceAt) : -Infinity;
  // After a gap of two weeks or more, the story is told again from its start.
  const originMs =
    demo?.firstTraceAt && lastMs > earliestMs ? Date.parse(demo.firstTraceAt) : earliestMs;
  return { server, originMs, fromMs: Math.max(earliestMs, lastMs), toMs };
}
