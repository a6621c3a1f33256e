import { networkCode, noServer, notBelay } from "../import/no-server.ts";

type Query = Record<string, string | boolean | undefined>;

/** The body of an export. Reading it throws if the server breaks off. */
export async function download(url: string, query: Query): Promise<AsyncIterable<Uint8Array>> {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value));
  }
  const response = await fetch(`${url}/api/v1/export?${search}`, { redirect: "manual" }).catch(
    (error) => Promise.reject(noServer(url, error)),
  );
  if (!response.ok) {
    const message = messageOf(await response.json().catch(() => undefined));
    throw new Error(message ?? `${url} answered ${response.status}.`);
  }
  if (!response.body || !response.headers.has("content-disposition")) throw notBelay(url);
  return readWhole(response.body, url);
}

async function* readWhole(body: AsyncIterable<Uint8Array>, url: string) {
  try {
    yield* body;
  } catch (error) {
    throw new Error(`${url} broke off (${networkCode(error)}), so the export is incomplete.`);
  }
}

function messageOf(body: unknown): string | undefined {
  const error = body instanceof Object && "error" in body ? body.error : undefined;
  return error instanceof Object && "message" in error ? String(error.message) : undefined;
}
