import { once } from "node:events";
import { createServer } from "node:net";

/** Finds a port that cannot be had before the slow work of opening, or creating, a database. */
export async function checkPort(host: string, port: number): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen(port, host);
  await once(probe, "listening").catch((cause: NodeJS.ErrnoException) => {
    const reason =
      cause.code === "EADDRINUSE" ? "is already in use" : `is closed to Belay (${cause.code})`;
    throw new Error(`Port ${port} on ${host} ${reason}. Choose another with --port.`, { cause });
  });
  await once(probe.close(), "close");
}
