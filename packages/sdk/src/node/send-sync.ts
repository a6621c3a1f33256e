import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Reply } from "./delivery.ts";

export interface LastRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: Uint8Array | string;
}

/** What is known of one request. With neither a reply nor an error, time ran out. */
export interface Progress {
  isSent?: boolean;
  reply?: Reply;
  error?: string;
}

const CONNECT_TIMEOUT_MS = 2000;
/** For a server that is there but busy. Docker kills a process 10 s after it asked it to stop. */
const TOTAL_TIMEOUT_MS = 8000;

/** Inline, because a bundler would leave a worker's file behind. */
const SENDER = `
const { workerData: { requests, port, finished } } = require("node:worker_threads");
const { once } = require("node:events");
const { buffer } = require("node:stream/consumers");
(async () => {
  for (const [index, { url, body, ...options }] of requests.entries()) {
    const tell = (progress) => port.postMessage({ index, progress });
    try {
      const request = require(url.startsWith("https:") ? "node:https" : "node:http").request(url, options);
      request.on("socket", (socket) => {
        const giveUp = () => socket.connecting && request.destroy(new Error("connecting timed out"));
        setTimeout(giveUp, ${CONNECT_TIMEOUT_MS});
      });
      request.on("error", () => {}).end(body, () => tell({ isSent: true }));
      const [response] = await once(request, "response");
      tell({ reply: { status: response.statusCode, body: new Uint8Array(await buffer(response)) } });
    } catch (error) {
      return tell({ error: error.message || error.code });
    }
  }
})().finally(() => {
  Atomics.store(finished, 0, 1);
  Atomics.notify(finished, 0);
});
`;

/**
 * Sends each request in turn while this thread waits: once a process is exiting, its event loop
 * never runs again. It stops at the first that gets no answer.
 */
export function sendSync(requests: LastRequest[]): Progress[] {
  if (requests.length === 0) return [];
  const finished = new Int32Array(new SharedArrayBuffer(4));
  const { port1, port2 } = new MessageChannel();
  new Worker(SENDER, {
    eval: true,
    // The app's preloads would run again in the worker.
    execArgv: [],
    env: { ...process.env, NODE_OPTIONS: "" },
    workerData: { requests, port: port2, finished },
    transferList: [port2],
  }).unref();
  Atomics.wait(finished, 0, 0, TOTAL_TIMEOUT_MS);

  const known: Progress[] = requests.map(() => ({}));
  for (let next = receiveMessageOnPort(port1); next; next = receiveMessageOnPort(port1)) {
    const { index, progress } = next.message;
    known[index] = { ...known[index], ...progress };
  }
  return known;
}
