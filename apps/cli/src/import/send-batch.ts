import { setTimeout as sleep } from "node:timers/promises";
import { encodeRequest, type IncomingSpan, type Receipt } from "@belay/ingest";
import { PROJECT_HEADER } from "@belay/sdk/conventions";
import { DUPLICATES_HEADER, STORED_HEADER } from "@belay/server/count-headers";
import { PbfReader } from "pbf";
import { authorization, type Destination } from "./destination.ts";
import { networkCode, noServer, notBelay } from "./no-server.ts";

const PROTOBUF = "application/x-protobuf";
const RETRIED_STATUSES = [429, 502, 503, 504];
/** A restarting server drops the connection. Resending is safe, as spans are counted once. */
const DROPPED = ["ECONNRESET", "EPIPE", "UND_ERR_SOCKET"];
const BACKOFF_MS = [250, 500, 1000, 2000, 4000, 8000, 15_000, 15_000, 15_000];
const MAX_RETRY_AFTER_MS = 60_000;
const ANSWER_DEADLINE_MS = 120_000;

/** Sends one batch, and waits out a busy server. Throws when no batch could succeed. */
export async function sendBatch(
  spans: IncomingSpan[],
  destination: Destination,
  onWait: (reason: string) => void,
): Promise<Receipt> {
  const body = encodeRequest(spans);
  for (let retries = 0; ; retries++) {
    const response = await post(body, destination);
    if (response && !RETRIED_STATUSES.includes(response.status)) {
      return readReceipt(response, spans.length, destination);
    }

    const reason = response ? await describeFailure(response) : "closed the connection";
    const backoffMs = BACKOFF_MS[retries];
    if (backoffMs === undefined) throw new Error(`Gave up: ${destination.url} ${reason}`);
    if (retries === 0) onWait(`${destination.url} ${reason}`);
    const askedMs = Number(response?.headers.get("retry-after")) * 1000 || 0;
    await sleep(Math.max(backoffMs, Math.min(askedMs, MAX_RETRY_AFTER_MS)));
  }
}

/** Nothing if the connection was dropped. */
async function post(body: Uint8Array, destination: Destination) {
  const { url, project } = destination;
  try {
    return await fetch(`${url}/v1/traces`, {
      method: "POST",
      headers: {
        ...authorization(destination),
        "content-type": PROTOBUF,
        [PROJECT_HEADER]: project,
      },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(ANSWER_DEADLINE_MS),
    });
  } catch (error) {
    if (DROPPED.includes(networkCode(error))) return undefined;
    throw noServer(url, error);
  }
}

async function readReceipt(response: Response, spans: number, { url }: Destination) {
  if (response.status === 400 || response.status === 413) {
    const reason = `the server ${await describeFailure(response)}`;
    return { stored: 0, duplicates: 0, refusals: [{ spans, reason }] };
  }
  if (response.status === 405) throw notBelay(url);
  if (!response.ok) throw new Error(`${url} ${await describeFailure(response)}`);
  if (!response.headers.has(STORED_HEADER)) throw notBelay(url);
  const stored = Number(response.headers.get(STORED_HEADER));
  const duplicates = Number(response.headers.get(DUPLICATES_HEADER));
  const refused = spans - stored - duplicates;
  const partialSuccess = fieldOf(new Uint8Array(await response.arrayBuffer()), 1);
  // The tally adds up the counts, and words them itself.
  const reason = messageOf(partialSuccess).replace(/\d+ spans? refused: /g, "");
  return { stored, duplicates, refusals: refused > 0 ? [{ spans: refused, reason }] : [] };
}

async function describeFailure(response: Response): Promise<string> {
  const body = new Uint8Array(await response.arrayBuffer());
  const message = response.headers.get("content-type") === PROTOBUF ? messageOf(body) : "";
  return `answered ${response.status}: ${message || response.statusText}`;
}

/** Both `google.rpc.Status` and `ExportTracePartialSuccess` keep their message in field 2. */
function messageOf(message: Uint8Array): string {
  return new TextDecoder().decode(fieldOf(message, 2));
}

function fieldOf(message: Uint8Array, number: number): Uint8Array {
  const reader = new PbfReader(message);
  for (let field = reader.nextField(); field !== 0; field = reader.nextField()) {
    if (field === number) return reader.readBytes();
  }
  return new Uint8Array();
}
