import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Reply } from "./delivery.ts";
import type { Endpoint } from "./settings.ts";

/** Inline, because a bundler would leave a worker's file behind. */
const SENDER = `
const { workerData: { url, headers, bodies, port, finished } } = require("node:worker_threads");
(async () => {
  for (const body of bodies) {
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual" });
    port.postMessage({ status: response.status, body: new Uint8Array(await response.arrayBuffer()) });
  }
})().catch(() => {}).finally(() => {
  Atomics.store(finished, 0, 1);
  Atomics.notify(finished, 0);
});
`;

/**
 * Posts each body in turn while this thread waits: once a process is exiting, its event loop never
 * runs again. Returns the replies that came in time.
 */
export function postSync(endpoint: Endpoint, bodies: Uint8Array[], timeoutMs: number): Reply[] {
  const finished = new Int32Array(new SharedArrayBuffer(4));
  const { port1, port2 } = new MessageChannel();
  new Worker(SENDER, {
    eval: true,
    // The app's preloads would run again in the worker.
    execArgv: [],
    env: { ...process.env, NODE_OPTIONS: "" },
    workerData: { ...endpoint, bodies, port: port2, finished },
    transferList: [port2],
  }).unref();
  Atomics.wait(finished, 0, 0, timeoutMs);

  const replies: Reply[] = [];
  for (let next = receiveMessageOnPort(port1); next; next = receiveMessageOnPort(port1)) {
    replies.push(next.message);
  }
  return replies;
}
