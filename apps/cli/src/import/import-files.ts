import { describeRefusal } from "@belay/ingest";
import type { Destination } from "./destination.ts";
import { readTraceFile } from "./read-trace-file.ts";
import { sendBatch } from "./send-batch.ts";
import { splitBatches } from "./split-batches.ts";
import { Tally } from "./tally.ts";

type Output = Pick<Console, "log" | "error">;

/** Imports what it can, and says what it could not. True if every span is now on the server. */
export async function importFiles(
  paths: string[],
  destination: Destination,
  output: Output,
): Promise<boolean> {
  const total = new Tally();
  let unread = 0;
  for (const path of paths) {
    if (!(await importFile(path, destination, total, output))) unread++;
  }

  if (paths.length > 1) {
    const skipped = unread > 0 ? `; ${unread} of ${paths.length} files not imported` : "";
    output.log(`In all: ${total.describe()}${skipped}`);
  }
  const link = total.link(destination);
  if (link) output.log(`Open ${link}`);
  return unread === 0 && total.refused === 0;
}

/** False if the file could not be read. */
async function importFile(path: string, destination: Destination, total: Tally, output: Output) {
  const warn = (message: string) => output.error(`${path}: ${message}`);
  const file = await readTraceFile(path);
  if ("fault" in file) {
    warn(`not imported: ${file.fault}`);
    return false;
  }

  const tally = new Tally();
  if (file.warning) warn(file.warning);
  for (const refusal of file.refusals) {
    warn(describeRefusal(refusal));
    tally.refused += refusal.spans;
    total.refused += refusal.spans;
  }
  for (const batch of splitBatches(file.spans)) {
    const receipt = await sendBatch(batch, destination, (reason) => warn(`retrying: ${reason}`));
    if (receipt.refusal) warn(receipt.refusal);
    tally.add(batch, receipt);
    total.add(batch, receipt);
  }
  output.log(`${path}: ${tally.describe()}`);
  return true;
}
