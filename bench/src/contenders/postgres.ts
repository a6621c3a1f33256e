import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "../server.ts";
import { usageOf } from "../usage.ts";
import { asRunning } from "./belay.ts";
import type { Contender } from "./contender.ts";
import { freePorts, launch, run } from "./program.ts";

/** Debian keeps these programs off the PATH. */
const DEBIAN = "/usr/lib/postgresql";
/** PostgreSQL will not run as root. */
const LAUNCHER = process.getuid?.() === 0 ? ["unshare", "--map-user=1", "--map-group=1"] : [];

/** Belay on a PostgreSQL server of its own, whose CPU, memory and disk count as Belay's. */
export async function belayOnPostgres(): Promise<Contender> {
  const version = await output("postgres", ["--version"]).catch((cause: unknown) => {
    throw new Error("This benchmark needs PostgreSQL's server programs.", { cause });
  });
  return {
    name: "Belay, PostgreSQL",
    about: `${version.trim()}, with its default settings, so with fsync`,
    encode: (body) => body,
    async start(folder, delivery) {
      const database = await startPostgres(folder);
      const server = await startServer(database.url).catch(async (error: unknown) => {
        await database.stop();
        throw error;
      });
      return {
        ...asRunning(server, delivery),
        usage: async () => usageOf(server.pid, database.pid),
        stop: () => server.stop().finally(database.stop),
      };
    },
  };
}

async function startPostgres(folder: string) {
  const data = join(folder, "postgres");
  if (!existsSync(data)) {
    await output("initdb", [data, "-U", "belay", "-A", "trust", "-E", "UTF8", "--locale=C"]);
  }
  const { port } = await freePorts("port");
  const url = `postgresql://belay@127.0.0.1:${port}/postgres`;
  const server = await launch({
    command: command("postgres", ["-D", data, "-h", "127.0.0.1", "-p", `${port}`, "-k", ""]),
    cwd: folder,
    probe: () => output("pg_isready", ["-d", url]),
    stopSignal: "SIGINT",
  });
  return { ...server, url };
}

function command(program: string, args: string[]): string[] {
  if (!existsSync(DEBIAN)) return [...LAUNCHER, program, ...args];
  const newest = Math.max(...readdirSync(DEBIAN).map(Number));
  return [...LAUNCHER, join(DEBIAN, `${newest}`, "bin", program), ...args];
}

async function output(program: string, args: string[]): Promise<string> {
  const [first = "", ...rest] = command(program, args);
  return (await run(first, rest)).stdout;
}
