import { describeProblem, ImportTally, importFile, MalformedError } from "@belay/ingest";
import type { Destination } from "./destination.ts";
import { Progress } from "./progress.ts";
import { sendBatch } from "./send-batch.ts";
import { findSources, type Source } from "./sources.ts";
import { systemFault } from "./system-fault.ts";
import { describeBytes, describeFigures, linkTo } from "./wording.ts";

type Output = Pick<Console, "log" | "error">;

/** Imports what it can, and says what it could not. True if every span is now on the server. */
export async function importFiles(
  paths: string[],
  destination: Destination,
  output: Output,
): Promise<boolean> {
  const total = new ImportTally();
  let [files, failed] = [0, 0];
  for (const path of paths) {
    for await (const source of findSources(path)) {
      const result = "fault" in source ? source : await importSource(source, destination, output);
      files++;
      if ("fault" in result) {
        failed++;
        output.error(`${source.name}: not imported: ${result.fault}`);
        continue;
      }
      const report = result.report();
      for (const note of [...report.warnings, ...report.problems.map(describeProblem)]) {
        output.error(`${source.name}: ${note}`);
      }
      output.log(`${source.name}: ${describeFigures(report)}`);
      total.addFigures(result);
    }
  }

  const report = total.report();
  if (files > 1) {
    const skipped = failed > 0 ? `; ${failed} of ${files} files not imported` : "";
    output.log(`In all: ${describeFigures(report)}${skipped}`);
  }
  const link = linkTo(report, destination);
  if (link) output.log(`Open ${link}`);
  return failed + report.refused + report.unread === 0;
}

async function importSource(
  { name, size, open }: Exclude<Source, { fault: string }>,
  destination: Destination,
  output: Output,
): Promise<ImportTally | { fault: string }> {
  const tally = new ImportTally();
  const progress = new Progress(process.stderr);
  const onWait = (reason: string) => {
    progress.clear();
    output.error(`${name}: retrying: ${reason}`);
  };
  const file = open();
  async function* chunks() {
    let read = 0;
    const describe = () => {
      const share = size > 0 ? `${Math.floor((100 * read) / size)}% of ` : "";
      return `${name}: ${share}${describeBytes(size || read)}, ${describeFigures(tally.report())}`;
    };
    try {
      for await (const chunk of file as AsyncIterable<Buffer>) {
        read += chunk.length;
        progress.update(describe);
        yield chunk;
      }
    } catch (error) {
      throw new MalformedError(systemFault(error));
    }
  }

  try {
    await importFile(chunks(), (spans) => sendBatch(spans, destination, onWait), tally);
    return tally;
  } catch (error) {
    if (error instanceof MalformedError) return { fault: error.message };
    throw error;
  } finally {
    file.destroy();
    progress.clear();
  }
}
