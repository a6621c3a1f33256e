import { once } from "node:events";
import { createServer, type Server } from "node:net";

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
  await once(server.listen(port, host), "listening").catch((cause: NodeJS.ErrnoException) => {
    if (cause.code === "EADDRNOTAVAIL" || cause.syscall === "getaddrinfo") {
      throw new Error(`"${host}" is not an address of this machine. Choose another with --host.`, {
        cause,
      });
    }
    const reason =
      cause.code === "EADDRINUSE" ? "is already in use" : `is closed to Belay (${cause.code})`;
    throw new Error(`Port ${port} on ${host} ${reason}. Choose another with --port.`, { cause });
  });
}
