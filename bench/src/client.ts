import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";

export type Headers = Record<string, string>;

export const AS_JSON = { "content-type": "application/json" };

/** `node:http` and not `fetch`, which would take more of the CPU that the server needs. */
export async function send(url: string, body?: Uint8Array, headers: Headers = {}): Promise<string> {
  const post = {
    method: "POST",
    headers: { "content-type": "application/x-protobuf", ...headers },
  };
  const [response]: IncomingMessage[] = await once(
    request(url, body ? post : { headers }).end(body),
    "response",
  );
  const answer = response ? await text(response) : "";
  const status = response?.statusCode;
  if (status !== 200 && status !== 202) throw new Error(`${url}: ${status} ${answer}`);
  return answer;
}

/** Each client posts the next body as soon as its last one has been answered. */
export async function sendAll(
  bodies: IterableIterator<Uint8Array>,
  clients: number,
  post: (body: Uint8Array, client: number) => Promise<unknown>,
): Promise<void> {
  await Promise.all(
    Array.from({ length: clients }, async (_, client) => {
      for (const body of bodies) await post(body, client);
    }),
  );
}
