// An agent process that makes one kind of write, as its parent tells it over IPC.
import { defineTool, drain, step, traceAgent } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";

const { ledgerUrl, settings, dieAt } = JSON.parse(process.argv[2]);
const tracing = process.env.BELAY_URL && startTracing({ serviceName: "payables" });
const reach = (point) => point === dieAt && process.kill(process.pid, "SIGKILL");

const realFetch = fetch;
globalThis.fetch = async (url, request) => {
  const response = await realFetch(url, request);
  if (request.body.includes('"begin"')) reach("admitted");
  return response;
};

const creditNote = defineTool({
  name: "credit_note",
  effect: "write",
  idempotent: false,
  handoffQueue: "accounts",
  budgetMs: 3000,
  breaker: false,
  onFailure: { error: "retry_once", unknown: "handoff" },
  ...settings,
  async run(input, { signal, idempotencyKey }) {
    reach("recorded");
    const headers = settings.idempotent ? { "idempotency-key": idempotencyKey } : {};
    const body = JSON.stringify(input);
    const response = await fetch(ledgerUrl, { method: "POST", headers, body, signal });
    reach("answered");
    return response.ok ? response.json() : response;
  },
});

const commands = {
  async call(input, options) {
    const result = await traceAgent({ name: "payables", input: "Credit this invoice." }, () =>
      step(() => creditNote.call(input, { sessionId: "s1", ...options })),
    );
    reach("returned");
    return result;
  },
  drain: () => drain([creditNote]),
  flush: () => tracing.flush(),
};

process.on("message", async ({ id, command, args }) => {
  process.send({ id, result: await commands[command](...args) });
});
process.send({ id: "ready" });
