import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Reply } from "./delivery.ts";

export interface LastRequest {
  url: string;
  method: string;
  headers: Record<string, string>;
  body: Uint8Array | string;
}

/** Inline, because a bundler would leave a worker's file behind. */
const SENDER = `
const { workerData: { requests, port, finished } } = require("node:worker_threads");
(async () => {
  for (const { url, ...request } of requests) {
    const response = await fetch(url, { ...request, redirect: "manual" });
    port.postMessage({ status: response.status, body: new Uint8Array(await response.arrayBuffer()) });
  }
})().catch(() => {}).finally(() => {
  Atomics.store(finished, 0, 1);
  Atomics.notify(finished, 0);
});
`;

/**
 * Sends each request in turn while this thread waits: once a process is exiting, its event loop
 * never runs again. Returns the replies that came in time.
 */
export function sendSync(requests: LastRequest[], timeoutMs: number): Reply[] {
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
  Atomics.wait(finished, 0, 0, timeoutMs);

  const replies: Reply[] = [];
  for (let next = receiveMessageOnPort(port1); next; next = receiveMessageOnPort(port1)) {
    replies.push(next.message);
  }
  return replies;
}
