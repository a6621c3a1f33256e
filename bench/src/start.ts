import assert from "node:assert/strict";
import { join } from "node:path";
import { send } from "./client.ts";
import { median, rounded, timeMs } from "./figures.ts";
import { options } from "./options.ts";
import { inScratch } from "./scratch.ts";
import { commandOutput, withServer } from "./server.ts";

const HELPS_A_RUN = 5;

type Note = (what: string, ms: number) => void;

/** Wall times, from the spawning of the process. The files are in the system's cache. */
export async function benchmarkStart(): Promise<void> {
  const times = new Map<string, number[]>();
  const note: Note = (what, ms) => times.set(what, [...(times.get(what) ?? []), ms]);
  for (let run = 0; run < (options.runs ?? 3); run++) {
    await inScratch((folder) => startEachWay(folder, note));
  }
  const rows = [...times].map(([what, ms]) => [
    what,
    { "median, ms": rounded(median(ms)), "longest, ms": rounded(Math.max(...ms)) },
  ]);
  console.table(Object.fromEntries(rows));
}

async function startEachWay(folder: string, note: Note): Promise<void> {
  for (let count = 0; count < HELPS_A_RUN; count++) {
    note(
      "belay --help",
      await timeMs(async () => assert.match(await commandOutput(["--help"]), /serve/)),
    );
  }

  function serve(
    what: string,
    data: string,
    flags?: string[],
    then?: (url: string) => Promise<void>,
  ) {
    const start = performance.now();
    return withServer(
      join(folder, data),
      async ({ url }) => {
        const spans = await demoSpans(url);
        note(what, performance.now() - start);
        await then?.(url);
        return spans;
      },
      flags,
    );
  }

  let sent = "";
  await serve("serve, creating its database", "a", undefined, async (url) => {
    const start = performance.now();
    sent = await commandOutput(["demo", "--url", url]);
    note("belay demo, to that server", performance.now() - start);
  });
  const stored = await serve("serve, on the demo's database", "a", undefined, async (url) => {
    note("its first page, after that", await timeMs(() => send(`${url}/?project=demo`)));
  });
  assert.ok(sent.includes(` ${stored.toLocaleString("en")} spans`), sent);
  assert.ok(await serve("serve, creating its database and filling the demo", "b", []));
}

async function demoSpans(url: string): Promise<number> {
  return JSON.parse(await send(`${url}/api/v1/summary?project=demo`)).spans;
}
