import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A webhook's far end, for one test. It gives each of `answers` once, and then 200. */
export async function startReceiver(...answers: ((response: ServerResponse) => unknown)[]) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    requests.push({ path: request.url, headers: request.headers, body, json: JSON.parse(body) });
    (answers.shift() ?? (() => response.end()))(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}/hook/s3cret`,
    requests,
    types: () => requests.map(({ json }) => json.type),
  };
}
