import { BlockList, isIP } from "node:net";
import { Command, InvalidArgumentError } from "commander";

export interface ServeOptions {
  port: number;
  host: string;
  data?: string;
  demo: boolean;
}

export const serveCommand = new Command("serve")
  .description("receive traces and serve the dashboard")
  .option("--port <port>", "the port, or 0 for any free one", parsePort, 4318)
  .option("--host <address>", "a loopback address", parseHost, "127.0.0.1")
  .option("--data <dir>", 'the directory of the embedded database (default: ".belay")', parseDir)
  .option("--no-demo", "do not fill an empty embedded database with the demo")
  .addHelpText("after", "\nSet DATABASE_URL to use a PostgreSQL server as the database.")
  .action(async (options: ServeOptions) => {
    const { serve } = await import("./serve.ts");
    await serve(options);
  });

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function parseHost(host: string): string {
  const loopback = new BlockList();
  loopback.addSubnet("127.0.0.0", 8);
  loopback.addAddress("::1", "ipv6");
  if (host === "localhost" || loopback.check(host, isIP(host) === 6 ? "ipv6" : "ipv4")) return host;
  throw new InvalidArgumentError(
    "Belay has no login, so it listens only on loopback: 127.0.0.1, ::1 or localhost.",
  );
}

/** An unset shell variable would otherwise put the database in the current directory. */
function parseDir(path: string): string {
  if (path !== "") return path;
  throw new InvalidArgumentError("Name a directory.");
}
