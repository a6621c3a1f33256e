import { once } from "node:events";
import { resolve } from "node:path";
import { captureProcessOutput, log, setLogLevel } from "@belay/log";
import { DEMO_PROJECT } from "@belay/sdk/conventions";
import { checkAddress, Notifier, startServer } from "@belay/server";
import { type DatabaseLocation, openStore, type Store } from "@belay/store";
import { demoPage } from "../demo/run-demo.ts";
import { describeError } from "../describe-error.ts";
import { calmCompiler } from "./calm-compiler.ts";
import type { ServeOptions } from "./command.ts";
import { fillFirstDemo } from "./first-demo.ts";
import { lazyPages } from "./lazy-pages.ts";

/** Serves until SIGINT or SIGTERM, then finishes the requests in flight and closes the database. */
export async function serve(options: ServeOptions): Promise<void> {
  const { host, port, data, demo, maxBody, publicUrl } = options;
  const location = chooseLocation(data);
  await checkAddress({ host, port });
  calmCompiler();
  // In a terminal, the lines on stdout already say that all is well.
  setLogLevel(options.logLevel ?? (process.stderr.isTTY ? "warn" : "info"));
  captureProcessOutput();

  console.log(
    `Opening the database ${"url" in location ? "at DATABASE_URL" : `in ${location.dataDir}`}`,
  );
  const store = await openStore(location);
  const pages = lazyPages(store);
  try {
    const maxBodyBytes = maxBody && maxBody * 2 ** 20;
    const server = await startServer({ store, host, port, maxBodyBytes, pages: pages.handle });
    const { url } = server;
    const notifier = new Notifier(store, { publicUrl: publicUrl || url });
    notifier.start();
    const signal = stopSignal();
    const stopped = once(signal, "abort");
    log.info("Listening.", { url });
    console.log(`Receiving traces at ${url}/v1/traces`);

    if (demo && "dataDir" in location) {
      await fillFirstDemo(store, { ...location, url, signal }).catch((error: unknown) => {
        if (!signal.aborted) console.log(`The demo is unfinished: ${describeError(error)}`);
      });
    }
    if (!signal.aborted) console.log(`Belay is ready at ${await firstPage(store, url)}`);

    await stopped;
    await Promise.all([server.close(), notifier.close()]);
  } finally {
    await pages.close();
    await store.close();
  }
  log.info("Stopped.");
  // Next.js leaves timers running.
  process.exit();
}

function chooseLocation(data: string | undefined): DatabaseLocation {
  const url = process.env.DATABASE_URL?.trim();
  if (!url) return { dataDir: resolve(data ?? ".belay") };
  if (data === undefined) return { url };
  throw new Error("--data and DATABASE_URL name two databases. Leave one of them out.");
}

async function firstPage(store: Store, url: string): Promise<string> {
  const projects = await store.listProjects();
  return projects.some(({ name }) => name === DEMO_PROJECT) ? demoPage(url) : url;
}

/** npm passes a terminal's Ctrl-C on, so it arrives twice: only a later signal means "at once". */
const REPEAT_WINDOW_MS = 1_000;

function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  const stop = () => {
    if (stopping.signal.aborted) return;
    console.log("Stopping.");
    log.info("Stopping. Requests in flight are answered first.");
    stopping.abort();
    setTimeout(() => process.off("SIGINT", stop).off("SIGTERM", stop), REPEAT_WINDOW_MS);
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return stopping.signal;
}
