import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { isLoopback } from "./loopback-guard.ts";

export interface Address {
  host: string;
  /** 0 picks a free one. */
  port: number;
}

/** Rejects as `startServer` would, so that a caller can find out before it opens a database. */
export async function checkAddress(address: Address): Promise<void> {
  const probe = createServer((socket) => socket.destroy());
  await listen(probe, address);
  await once(probe.close(), "close");
}

export async function listen(server: Server, { host, port }: Address): Promise<void> {
  if (!isLoopback(host)) {
    throw new Error(
      `Belay has no login, so it listens only on loopback, and "${host}" is not. Use 127.0.0.1, ::1 or localhost.`,
    );
  }
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    const reason =
      cause.code === "EADDRINUSE" ? "is already in use" : `is closed to Belay (${cause.code})`;
    throw new Error(`Port ${port} on ${host} ${reason}. Choose another with --port.`, { cause });
  });
}
