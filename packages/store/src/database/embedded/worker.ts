/** The thread of the embedded database: see EngineThread for the other end. */
import { existsSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { startBackend } from "./backend.ts";
import { createCluster } from "./create-cluster.ts";

const port = parentPort;
if (!port) throw new Error("This module runs only as a worker.");

const clusterDir = String(workerData);
if (!existsSync(clusterDir)) await createCluster(clusterDir);

// In a worker, process.exit ends the thread alone.
const backend = await startBackend(clusterDir, (reason) => {
  port.postMessage({ died: reason });
  process.exit(1);
});

// An exchange waits for no I/O, so it is over before the next message is delivered.
port.on("message", async (request: Uint8Array | "close") => {
  if (request === "close") {
    await backend.close();
    process.exit();
  }
  const reply = await backend.exchange(request);
  port.postMessage(reply, [reply.buffer]);
});
port.postMessage("ready");
