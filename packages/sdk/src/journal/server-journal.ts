import { isRecord } from "../json.ts";
import { runtime } from "../runtime.ts";
import type { Endpoint } from "../server/endpoint.ts";
import { sendJson, warnOnce } from "../server/send-json.ts";
import { JOURNAL_VERSION, type JournalEntry, MAX_PUT, MAX_READ } from "./entry.ts";
import type { JournalReply, JournalRequest } from "./exchange.ts";

export const JOURNAL_ROUTE = { method: "POST", path: "/journal" } as const;

type Parts = Omit<JournalRequest, "nowMs">;
type WireReply = JournalReply & { refused?: { id: string; message: string }[] };

/** The journal on the Belay server, which every replica of an agent shares. */
export class ServerJournal {
  readonly #endpoint: Endpoint;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  /** Undefined when the server did not answer in time. It may still have acted. */
  async exchange(parts: Parts, timeoutMs: number): Promise<JournalReply | undefined> {
    const body = wireRequest({ ...parts, put: parts.put?.slice(-MAX_PUT) });
    const sent = await sendJson(this.#endpoint, JOURNAL_ROUTE, body, timeoutMs);
    if (!sent.ok && sent.refusal) warnOnce(`the write journal was refused: ${sent.refusal}`);
    if (!sent.ok || !isReply(sent.body)) return undefined;
    for (const { id, message } of sent.body.refused ?? [])
      warnOnce(`journal entry ${id} stays on this machine, as the server refused it: ${message}`);
    return sent.body;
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

/** Something else at the address, such as a proxy's page, must not pass for leave to write. */
function isReply(body: unknown): body is WireReply {
  return isRecord(body) && body.version === JOURNAL_VERSION && Array.isArray(body.entries);
}
