import { MalformedError } from "../errors.ts";
import { INPUT_LIMITS, inDigits } from "../limits.ts";
import { Pacer } from "../pacer.ts";
import type { IncomingSpan } from "../spans.ts";
import { Batcher } from "./batcher.ts";
import type { Chunks } from "./byte-reader.ts";
import { decodePart } from "./decode-part.ts";
import { describeProblem, type ImportTally, type Receipt } from "./import-tally.ts";
import { splitFile } from "./split-file.ts";

/** The next batch is read while these are stored. */
const WRITES_AT_ONCE = 2;
const BARREN = `not read, after ${inDigits(INPUT_LIMITS.barrenParts)} requests in a row with no valid span`;

/**
 * Streams a saved file of traces to `write`, and counts in `tally` what became of each part.
 * Throws `MalformedError` if the file has no span at all.
 */
export async function importFile(
  file: Chunks,
  write: (spans: IncomingSpan[]) => Promise<Receipt>,
  tally: ImportTally,
): Promise<void> {
  const writes: Promise<void>[] = [];
  try {
    for await (const batch of readBatches(file, tally)) {
      if (writes.length === WRITES_AT_ONCE) await writes.shift();
      const writing = write(batch).then((receipt) => tally.addWritten(batch, receipt));
      // Its failure is thrown when its turn comes, and must not count as unhandled until then.
      writing.catch(() => {});
      writes.push(writing);
    }
    await Promise.all(writes);
  } finally {
    await Promise.allSettled(writes);
  }

  const { stored, duplicates, refused, problems, warnings } = tally.report();
  if (stored + duplicates + refused > 0) return;
  const [problem] = problems;
  const reason = problem ? describeProblem(problem) : ["it holds no spans", ...warnings].join("; ");
  throw new MalformedError(reason);
}

async function* readBatches(file: Chunks, tally: ImportTally): AsyncGenerator<IncomingSpan[]> {
  const batcher = new Batcher();
  const pacer = new Pacer();
  let barren = 0;
  for await (const part of splitFile(file)) {
    if (++barren > INPUT_LIMITS.barrenParts) {
      tally.addUnread(BARREN, part.place && `${part.place} to the end`);
      break;
    }
    for await (const decoded of "fault" in part ? [part] : decodePart(part, pacer)) {
      if ("fault" in decoded) {
        tally.addUnread(decoded.fault, part.place);
        continue;
      }
      if (decoded.warning) tally.addWarning(decoded.warning);
      for (const refusal of decoded.refusals) tally.addRefusal(refusal, part.place);
      if (decoded.spans.length > 0) barren = 0;
      yield* batcher.add(decoded.spans);
    }
    await pacer.pause();
  }
  yield* batcher.flush();
}
