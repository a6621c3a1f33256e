import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { refusalOf } from "../admin/refusal.ts";
import { authorization, type Destination } from "../import/destination.ts";
import { networkCode, noServer, notBelay } from "../import/no-server.ts";

type Query = Record<string, string | boolean | undefined>;

/** The body of an export. Reading it throws if the server breaks off. */
export async function download(
  server: Destination,
  query: Query,
): Promise<AsyncIterable<Uint8Array>> {
  const response = await askApi(server, "export", query);
  if (!response.headers["content-disposition"]) throw notBelay(server.url);
  return readWhole(response, server.url);
}

/** Throws the server's own message for any answer but 200. */
export async function askApi(
  server: Destination,
  route: string,
  query: Query,
): Promise<IncomingMessage> {
  const { url } = server;
  const target = new URL(`${url}/api/v1/${route}`);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) target.searchParams.set(name, String(value));
  }
  const response = await get(target, authorization(server)).catch((error) =>
    Promise.reject(noServer(url, error)),
  );
  if (response.statusCode !== 200) throw await refusalOf(response, url);
  return response;
}

/** Not `fetch`, which in Node 20 copies its whole backlog for each chunk when the reader lags. */
function get(url: URL, headers: Record<string, string>): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    (url.protocol === "https:" ? https : http).get(url, { headers }, resolve).on("error", reject);
  });
}

async function* readWhole(body: AsyncIterable<Uint8Array>, url: string) {
  try {
    for await (const chunk of body) yield chunk;
  } catch (error) {
    throw new Error(`${url} broke off (${networkCode(error)}), so the export is incomplete.`);
  }
}
