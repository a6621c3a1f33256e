import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { defineTool, step, traceAgent } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { afterAll, beforeAll, vi } from "vitest";

/** The real SDK in this process, and a ledger that commits a write and then loses its answer. */
export function setUpPayables(dashboard, project: string) {
  const credited: string[] = [];
  const ledger = createServer(async (request, response) => {
    const { invoice } = await json(request);
    const isFirst = !credited.includes(invoice);
    credited.push(invoice);
    if (isFirst) request.socket.destroy();
    else response.end('{"credited":true}');
  });
  let stateDir;
  let tracing;
  beforeAll(async () => {
    await once(ledger.listen(0, "127.0.0.1"), "listening");
    stateDir = await mkdtemp(join(tmpdir(), "belay-state-"));
    vi.stubEnv("BELAY_STATE_DIR", stateDir);
    tracing = startTracing({ serviceName: "payables", url: dashboard.url(), project });
  });
  afterAll(async () => {
    await tracing?.shutdown();
    ledger.close();
    await rm(stateDir, { recursive: true, force: true });
  });

  const lookUp = defineTool({
    name: "look_up_invoice",
    effect: "read",
    run: ({ invoice }) => ({ invoice, supplier: "Northwind", overcharged: 120.5 }),
  });
  const creditNote = (settings) =>
    defineTool({
      name: "request_credit_note",
      effect: "write",
      idempotent: false,
      handoffQueue: "accounts-payable",
      onFailure: { error: "handoff", unknown: "handoff" },
      breaker: false,
      async run(input, { signal }) {
        const url = `http://127.0.0.1:${ledger.address().port}`;
        return (await fetch(url, { method: "POST", body: JSON.stringify(input), signal })).json();
      },
      ...settings,
    });

  return {
    flush: () => tracing.flush(),
    timesSent: (invoice: string) => credited.filter((other) => other === invoice).length,

    /** One run, in the invoice's own session. `settings` change the write's definition. */
    async credit(invoice: string, settings = {}) {
      const run = { name: "payables", input: `Please credit ${invoice}`, sessionId: invoice };
      const result = await traceAgent(run, async () => {
        await step(() => lookUp.call({ invoice }));
        return step(() => creditNote(settings).call({ invoice, amount: 120.5, apiKey: "hunter2" }));
      });
      await tracing.flush();
      return result;
    },
  };
}
