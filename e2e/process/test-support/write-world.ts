import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

const AGENT = join(import.meta.dirname, "write-agent.js");

const ENDINGS = {
  answer: (response) => response.end('{"id":"CN-1"}'),
  drop: (response) => response.socket.destroy(),
  hang: () => {},
  500: (response) => response.writeHead(500).end(),
};

/**
 * A service that commits each request and only then behaves as `ending` says, except for "refuse".
 * It honours an idempotency key, as such services do, if it is sent one.
 */
async function startLedger(ending, onFinished) {
  const keys = new Set();
  const ledger = { ending, commits: [], requests: 0, url: "" };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const key = request.headers["idempotency-key"];
    ledger.requests++;
    if (ledger.ending === "refuse") return response.writeHead(429).end();
    if (!key || !keys.has(key)) ledger.commits.push(JSON.parse(body));
    keys.add(key);
    ENDINGS[ledger.ending](response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onFinished(() => void server.close().closeAllConnections());
  ledger.url = `http://127.0.0.1:${server.address().port}`;
  return ledger;
}

/** A ledger, a project of its own on the server, and agent processes that write to the ledger. */
export async function writeWorld({ onTestFinished }, belayUrl, ending) {
  const ledger = await startLedger(ending, onTestFinished);
  const project = `p-${crypto.randomUUID()}`;
  const folder = mkdtempSync(join(tmpdir(), "belay-writes-"));
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 3 }));

  async function startAgent({ disk = "disk", env = {}, settings = {}, dieAt = undefined } = {}) {
    const child = fork(AGENT, [JSON.stringify({ ledgerUrl: ledger.url, settings, dieAt })], {
      env: {
        BELAY_URL: belayUrl,
        BELAY_PROJECT: project,
        BELAY_STATE_DIR: join(folder, disk),
        ...env,
      },
      execArgv: [],
      silent: true,
    });
    const exited = once(child, "exit").then(() => "died");
    const kill = () => {
      child.kill("SIGKILL");
      return exited;
    };
    onTestFinished(kill);
    const waiting = new Map();
    child.on("message", ({ id, result }) => waiting.get(id)(result));
    const reply = (id) =>
      Promise.race([exited, new Promise((resolve) => waiting.set(id, resolve))]);
    const command =
      (command) =>
      (...args) => {
        const id = crypto.randomUUID();
        child.send({ id, command, args });
        return reply(id);
      };
    await reply("ready");
    return { call: command("call"), drain: command("drain"), flush: command("flush"), kill };
  }

  const api = (path, init) => fetch(`${belayUrl}/api/v1${path}?project=${project}`, init);
  return {
    ledger,
    folder,
    startAgent,
    handoffs: async () => (await (await api("/handoffs")).json()).handoffs,
    resolve: (id, resolution) =>
      api(`/handoffs/${id}/resolve`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ resolution, actor: "operator" }),
      }),
  };
}
