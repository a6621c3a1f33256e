import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

/** It stands beside the frameworks, which the other benchmarks do not install. */
const ADAPTERS = join(import.meta.dirname, "../../../integrations/bench/adapters.js");

export async function benchmarkAdapters(): Promise<void> {
  try {
    process.stdout.write((await promisify(execFile)(process.execPath, [ADAPTERS])).stdout);
  } catch (cause) {
    if (!String(cause).includes("ERR_MODULE_NOT_FOUND")) throw cause;
    throw new Error("The frameworks are not installed. Run `npm install` first.", { cause });
  }
}
