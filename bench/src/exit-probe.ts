/** Loaded into a command. As it ends, it writes what it used to descriptor 3. */
import { writeSync } from "node:fs";

// Sampled, because the system's own peak starts from that of the parent, which holds the load.
let peakBytes = 0;
setInterval(() => {
  peakBytes = Math.max(peakBytes, process.memoryUsage.rss());
}, 20).unref();

process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  writeSync(3, JSON.stringify({ cpuUs: user + system, peakBytes }));
});
