import { encodeRequest } from "../../protobuf/encode-request.ts";
import { viewSpans } from "../../view-spans.ts";
import { importFile } from "../import-file.ts";
import { describeProblem, ImportTally } from "../import-tally.ts";

async function* inChunks(bytes: Buffer, size: number) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** Imports a file into memory. */
export async function readFile(file: string | Buffer, chunkBytes = 65_536) {
  const batches = [];
  const tally = new ImportTally();
  const write = async (batch) => {
    batches.push(batch);
    return { stored: batch.length, duplicates: 0, refusals: [] };
  };
  await importFile(inChunks(Buffer.from(file), chunkBytes), write, tally);
  const report = tally.report();
  const request = encodeRequest(batches.flat());
  const spans = viewSpans(request).sort((a, b) => a.spanId.localeCompare(b.spanId));
  return { report, batches, request, spans, problems: report.problems.map(describeProblem) };
}
