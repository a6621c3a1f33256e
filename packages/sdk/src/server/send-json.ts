import { context, createContextKey, ROOT_CONTEXT } from "@opentelemetry/api";
import { isRecord } from "../json.ts";
import type { Endpoint } from "./endpoint.ts";

/** The key that OpenTelemetry's instrumentations check, so that these requests make no spans. */
const UNTRACED = ROOT_CONTEXT.setValue(
  createContextKey("OpenTelemetry SDK Context Key SUPPRESS_TRACING"),
  true,
);

export type Sent =
  | { ok: true; body: unknown }
  /** Where the server answered, it `isBusy`, `isDenied` the key, or gave a `refusal` that it would give again. */
  | { ok: false; isBusy?: boolean; isDenied?: boolean; refusal?: string };

const DENIED =
  "Tools still run. Writes and handoffs wait in this machine's journal until the agent has a valid key.";

const warned = new Set<string>();

export interface ApiRoute {
  method: "POST" | "PUT";
  path: string;
}

export function jsonRequest(
  { baseUrl, headers }: Endpoint,
  { method, path }: ApiRoute,
  body: unknown,
) {
  return {
    url: `${baseUrl}/api/v1${path}`,
    method,
    headers: { ...headers, "content-type": "application/json" },
    body: JSON.stringify(body),
  };
}

/** One request to the server's API. It never rejects. */
export async function sendJson(
  endpoint: Endpoint,
  route: ApiRoute,
  body: unknown,
  signal: AbortSignal,
): Promise<Sent> {
  try {
    const { url, ...request } = jsonRequest(endpoint, route, body);
    const response = await context.with(UNTRACED, () =>
      fetch(url, { ...request, redirect: "manual", signal }),
    );
    const reply: unknown = await response.json().catch(() => undefined);
    if (response.ok) return { ok: true, body: reply };
    if (response.status >= 500 || response.status === 429) return { ok: false, isBusy: true };
    const detail = isRecord(reply) && isRecord(reply.error) ? ` ${reply.error.message}` : "";
    const refusal = `${endpoint.baseUrl} answered ${response.status}.${detail}`;
    if (response.status !== 401 && response.status !== 403) return { ok: false, refusal };
    // It is no fault of this request, which waits as it would for a server that is away.
    warnOnce(`${refusal} ${DENIED}`);
    return { ok: false, isDenied: true };
  } catch {
    return { ok: false };
  }
}

/** For a fault that the agent survives but that a person must fix. */
export function warnOnce(message: string): void {
  if (warned.has(message) || warned.size >= 100) return;
  warned.add(message);
  console.warn(`Belay: ${message}`);
}
