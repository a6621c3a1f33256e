import { cp, mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sendAll } from "./client.ts";
import type { Contender, Running } from "./contenders/contender.ts";
import { diskUse } from "./disk.ts";
import { timeMs } from "./figures.ts";
import type { Load } from "./load.ts";
import type { Scenario } from "./loads/catalogue.ts";
import { cpuOnceIdle } from "./usage.ts";

export const CLIENTS = 2;

export type Figures = Awaited<ReturnType<Awaited<ReturnType<typeof prepareRuns>>>>;

/** Gives a function that measures one run: a new process on an empty store, which gets the load. */
export async function prepareRuns(
  contender: Contender,
  load: Load,
  { clients = CLIENTS, gzip = false, login = false }: Scenario,
  folder: string,
) {
  const delivery = { isJson: load.isJson, gzip, login };
  const encoded = load.bodies.map((body) => contender.encode(body, delivery));
  const bodies = gzip ? encoded.map((body) => gzipSync(body)) : encoded;
  const [empty, filled] = [join(folder, "empty"), join(folder, "filled")];
  // Making the store is not the spans' doing, and nor is its empty size.
  await mkdir(empty, { recursive: true });
  await (await contender.start(empty, delivery)).stop();
  const emptyDisk = await diskUse(empty);

  return async () => {
    await cp(empty, filled, { recursive: true });
    const server = await contender.start(filled, delivery);
    const figures = await ingest(server, load, bodies, clients).finally(server.stop);
    const { dataBytes, logBytes } = await diskUse(filled);
    await rm(filled, { recursive: true });
    return {
      ...figures,
      "disk, B": (dataBytes - emptyDisk.dataBytes) / load.expected.spans,
      "log, MB": logBytes / 1e6,
    };
  };
}

async function ingest(server: Running, load: Load, bodies: Uint8Array[], clients: number) {
  const { spans } = load.expected;
  const beforeUs = await cpuOnceIdle(server);
  const wallMs = await timeMs(async () => {
    await sendAll(bodies.values(), clients, server.post);
    await server.untilQueryable?.(load);
  });
  const { cpuUs, rssBytes, ownBytes } = await server.usage();
  const idleUs = await cpuOnceIdle(server);
  await server.check(load);
  return {
    "spans/s": (1000 * spans) / wallMs,
    "CPU, µs": (cpuUs - beforeUs) / spans,
    "to idle, µs": (idleUs - beforeUs) / spans,
    "RSS, MB": rssBytes / 1e6,
    "no files, MB": ownBytes / 1e6,
  };
}
