import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";

/** `node:http` and not `fetch`, which would take more of the CPU that the server needs. */
export async function send(url: string, body?: Uint8Array): Promise<string> {
  const post = { method: "POST", headers: { "content-type": "application/x-protobuf" } };
  const [response]: IncomingMessage[] = await once(
    request(url, body ? post : {}).end(body),
    "response",
  );
  const answer = response ? await text(response) : "";
  if (response?.statusCode !== 200) throw new Error(`${url}: ${response?.statusCode} ${answer}`);
  return answer;
}
