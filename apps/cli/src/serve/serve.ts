import { once } from "node:events";
import { captureProcessOutput, log, setLogLevel } from "@belay/log";
import { DEMO_PROJECT } from "@belay/sdk/conventions";
import { checkAddress, Notifier, requiresLogin, startServer } from "@belay/server";
import { openStore, type Store } from "@belay/store";
import { chooseLocation } from "../admin/choose-location.ts";
import { announceOwner, createOwnerToken } from "../admin/owner-file.ts";
import { demoPage } from "../demo/run-demo.ts";
import { describeError } from "../describe-error.ts";
import { calmCompiler } from "./calm-compiler.ts";
import type { ServeOptions } from "./command.ts";
import { fillFirstDemo } from "./first-demo.ts";
import { lazyPages } from "./lazy-pages.ts";
import { oidcFromEnv } from "./oidc-from-env.ts";

/** Serves until SIGINT or SIGTERM, then finishes the requests in flight and closes the database. */
export async function serve(options: ServeOptions): Promise<void> {
  const { host, port, data, demo, maxBody, login, proxies } = options;
  const publicUrl = options.publicUrl || undefined;
  const ownerToken = createOwnerToken();
  const access = { host, login, publicUrl, proxies, ownerToken, oidc: oidcFromEnv(process.env) };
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
  const pages = lazyPages(store, { publicUrl });
  try {
    const maxBodyBytes = maxBody && maxBody * 2 ** 20;
    const server = await startServer({ ...access, store, port, maxBodyBytes, pages: pages.handle });
    const { url } = server;
    const withdraw =
      "dataDir" in location
        ? await announceOwner(location.dataDir, { url, token: ownerToken })
        : undefined;
    const notifier = new Notifier(store, { publicUrl: publicUrl ?? url });
    notifier.start();
    const signal = stopSignal();
    const stopped = once(signal, "abort");
    log.info("Listening.", { host, url });
    console.log(`Receiving traces at ${url}/v1/traces`);

    if (requiresLogin(access)) await offerSetup(store, publicUrl ?? url);
    else if (demo && "dataDir" in location) {
      await fillFirstDemo(store, { ...location, url, signal }).catch((error: unknown) => {
        if (!signal.aborted) console.log(`The demo is unfinished: ${describeError(error)}`);
      });
    }
    if (!signal.aborted) console.log(`Belay is ready at ${await firstPage(store, url)}`);

    await stopped;
    withdraw?.();
    await Promise.all([server.close(), notifier.close()]);
  } finally {
    await pages.close();
    await store.close();
  }
  log.info("Stopped.");
  // Next.js leaves timers running.
  process.exit();
}

/** The token is in the link's fragment, which reaches no server's or proxy's log. */
async function offerSetup(store: Store, url: string): Promise<void> {
  const token = await store.issueSetupToken();
  console.log("Login and API keys are required.");
  if (!token) return;
  console.log(`There is no admin yet. Make the first at ${url}/login#token=${token}`);
  console.log(`Setup token: ${token}`);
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
