import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTcpServer } from "node:net";
import { onTestFinished } from "vitest";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** Starts a server for one test. Each request goes to the next handler, and then to the last. */
export async function serve(...handlers) {
  let next = 0;
  const server = createServer((request, response) => {
    const handler = handlers[Math.min(next++, handlers.length - 1)];
    request.resume().on("end", () => handler(response));
  });
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${await listen(server)}`;
}

/** A port that takes connections and never says a word. */
export async function silentPort() {
  const server = createTcpServer((socket) => socket.on("error", () => {}).resume());
  onTestFinished(() => void server.close());
  return listen(server);
}

/** A port that was just free, and so refuses connections. */
export async function closedPort() {
  const server = createTcpServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

export const closedUrl = async () => `http://127.0.0.1:${await closedPort()}`;

export const replies =
  (status, body = {}, headers = {}) =>
  (response) =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify(body));

export const hangs = () => {};
export const resets = (response) => response.socket.resetAndDestroy();
export const hangsUp = (response) => response.socket.end();

export const garbles = (response) =>
  response.writeHead(200, { "content-type": "application/json" }).end("<html>");

/** A 200 whose body stops short. */
export const breaksOff = (response) =>
  response
    .writeHead(200, { "content-type": "application/json", "content-length": 100 })
    .write("{", () => response.socket.end());

/** A 200 of server-sent events, each named by its `type` if it has one. */
export const streams =
  (...events) =>
  (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  };
