import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Linux reports CPU time in hundredths of a second, whatever the kernel's own tick. */
const TICK_US = 10_000;
/** Longer than Belay waits before it tidies up after a write. */
const QUIET_MS = 3000;
const IDLE_CPU_SHARE = 0.05;

export interface Usage {
  cpuUs: number;
  rssBytes: number;
  /** The part of `rssBytes` that maps no file, which the system cannot simply take back. */
  ownBytes: number;
}

export interface Watched {
  usage(): Promise<Usage>;
}

/** What these processes and all their descendants use. The CPU of those that have ended counts too. */
export function usageOf(...pids: number[]): Usage {
  if (process.platform !== "linux") throw new Error("This benchmark reads /proc: it needs Linux.");
  const processes = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map(readStat);
  const usage = { cpuUs: 0, rssBytes: 0, ownBytes: 0 };
  for (const root of pids) {
    const tree = processes.filter(({ pid }) => pid === root);
    // The processes of one tree map the same program and shared memory, so the largest stands for all.
    let [sharedBytes, fileBytes] = [0, 0];
    for (const { pid, ticks } of tree) {
      tree.push(...processes.filter(({ parent }) => parent === pid));
      const status = read(pid, "status");
      usage.cpuUs += ticks * TICK_US;
      usage.ownBytes += bytesOf("RssAnon", status);
      sharedBytes = Math.max(sharedBytes, bytesOf("RssShmem", status));
      fileBytes = Math.max(fileBytes, bytesOf("RssFile", status));
    }
    usage.ownBytes += sharedBytes;
    usage.rssBytes += fileBytes;
  }
  return { ...usage, rssBytes: usage.rssBytes + usage.ownBytes };
}

/** Waits out compaction and indexing, which are part of what the spans cost. */
export async function cpuOnceIdle(server: Watched): Promise<number> {
  for (let { cpuUs } = await server.usage(); ; ) {
    const earlierUs = cpuUs;
    await sleep(QUIET_MS);
    ({ cpuUs } = await server.usage());
    if (cpuUs - earlierUs < IDLE_CPU_SHARE * QUIET_MS * 1000) return cpuUs;
  }
}

function readStat(name: string) {
  const pid = Number(name);
  const stat = read(pid, "stat");
  // The fields after the program's name, which may hold spaces. proc(5) numbers them from 3.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
  return { pid, parent: Number(fields[1]), ticks };
}

function bytesOf(field: string, status: string): number {
  return 1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0);
}

/** Empty if the process has ended meanwhile. */
function read(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}
