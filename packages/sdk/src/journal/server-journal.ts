import { systemClock } from "../clock.ts";
import { isRecord } from "../json.ts";
import { runtime } from "../runtime.ts";
import type { Endpoint } from "../server/endpoint.ts";
import { type Sent, sendJson, warnOnce } from "../server/send-json.ts";
import { JOURNAL_VERSION, type JournalEntry, MAX_PUT, MAX_READ } from "./entry.ts";
import type { JournalReply, JournalRequest } from "./exchange.ts";

export const JOURNAL_ROUTE = { method: "POST", path: "/journal" } as const;
/** How long a call waits for a server that is silent. */
export const SERVER_DEADLINE_MS = 1000;
const FIRST_PAUSE_MS = 50;

type Parts = Omit<JournalRequest, "nowMs">;
type WireReply = JournalReply & { refused?: { id: string; message: string }[] };

/** The journal on the Belay server, which every replica of an agent shares. */
export class ServerJournal {
  readonly #endpoint: Endpoint;
  /** When the server last answered a `begin`. */
  #begunAtMs = -Infinity;
  /** The server last refused the key, and the user has been told. */
  isDenied = false;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  /** Undefined when the server did not answer in time. It may still have acted. */
  async exchange(parts: Parts, timeoutMs: number): Promise<JournalReply | undefined> {
    return replyOf(await this.#send(parts, AbortSignal.timeout(Math.ceil(timeoutMs))));
  }

  /**
   * A write that goes without the server's answer is not guarded among replicas. So it waits while
   * the server is answering other writes, and asks a busy server again.
   */
  async begin(
    entry: JournalEntry,
    rivals: JournalEntry[],
    maxWaitMs: number,
  ): Promise<JournalReply | undefined> {
    const startedAtMs = systemClock.monotonic();
    const leftMs = () =>
      Math.min(
        startedAtMs + maxWaitMs,
        Math.max(startedAtMs, this.#begunAtMs) + SERVER_DEADLINE_MS,
      ) - systemClock.monotonic();
    const patience = new AbortController();
    const watch = (): void => {
      if (leftMs() > 0) stopWatching = systemClock.setTimer(watch, leftMs());
      else patience.abort();
    };
    let stopWatching = systemClock.setTimer(watch, leftMs());

    const ask = () => this.#send({ put: rivals.slice(-MAX_PUT), begin: entry }, patience.signal);
    let sent = await ask();
    for (
      let pauseMs = FIRST_PAUSE_MS;
      !sent.ok && sent.isBusy && pauseMs < leftMs();
      pauseMs *= 2
    ) {
      await new Promise<void>((resolve) => systemClock.setTimer(resolve, pauseMs));
      sent = await ask();
    }
    stopWatching();
    if (sent.ok) this.#begunAtMs = systemClock.monotonic();
    return replyOf(sent);
  }

  putAll(entries: JournalEntry[], timeoutMs: number): Promise<JournalEntry[]> {
    return this.#inTurn(
      inBatches(entries, MAX_PUT).map((put) => ({ put })),
      timeoutMs,
    );
  }

  readAll(ids: string[], timeoutMs: number): Promise<JournalEntry[]> {
    return this.#inTurn(
      inBatches(ids, MAX_READ).map((read) => ({ read })),
      timeoutMs,
    );
  }

  async #send(parts: Parts, signal: AbortSignal): Promise<Sent> {
    const sent = await sendJson(this.#endpoint, JOURNAL_ROUTE, wireRequest(parts), signal);
    this.isDenied = !sent.ok && sent.isDenied === true;
    return sent;
  }

  async #inTurn(requests: Parts[], timeoutMs: number): Promise<JournalEntry[]> {
    const entries: JournalEntry[] = [];
    for (const parts of requests) {
      const reply = await this.exchange(parts, timeoutMs);
      if (!reply) break;
      entries.push(...reply.entries);
    }
    return entries;
  }
}

export function wireRequest(parts: Parts) {
  return { version: JOURNAL_VERSION, nowMs: runtime.clock.now(), ...parts };
}

export function inBatches<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, batch) =>
    items.slice(batch * size, (batch + 1) * size),
  );
}

function replyOf(sent: Sent): JournalReply | undefined {
  if (!sent.ok && sent.refusal) warnOnce(`the write journal was refused: ${sent.refusal}`);
  if (!sent.ok || !isReply(sent.body)) return undefined;
  for (const { id, message } of sent.body.refused ?? [])
    warnOnce(`journal entry ${id} stays on this machine, as the server refused it: ${message}`);
  return sent.body;
}

/** Something else at the address, such as a proxy's page, must not pass for leave to write. */
function isReply(body: unknown): body is WireReply {
  return isRecord(body) && body.version === JOURNAL_VERSION && Array.isArray(body.entries);
}
