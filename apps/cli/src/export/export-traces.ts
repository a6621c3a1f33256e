import { rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { ServerOptions } from "../import/destination.ts";
import { findDestination } from "../import/find-destination.ts";
import { Progress } from "../import/progress.ts";
import { systemFault } from "../import/system-fault.ts";
import { describeBytes } from "../import/wording.ts";
import { download } from "./download.ts";

export interface ExportOptions extends ServerOptions {
  output?: string;
  format?: "jsonl" | "protobuf";
  trace?: string;
  search?: string;
  /** The other filters, which have the names of the API's parameters. */
  [filter: string]: string | boolean | undefined;
}

const PROTOBUF_FILE = /\.(pb|binpb|protobuf)(\.gz)?$/i;

export async function exportTraces(options: ExportOptions): Promise<void> {
  const { url, apiKey, output = "-", trace, search, ...filters } = options;
  const server = await findDestination({ url, apiKey, project: options.project });
  const format = options.format ?? (PROTOBUF_FILE.test(output) ? "protobuf" : "jsonl");
  if (output === "-" && format === "protobuf" && process.stdout.isTTY) {
    throw new Error("Protobuf is not text. Name a file with --output.");
  }
  const query = { ...filters, project: server.project, format, traceId: trace, q: search };
  const body = await download(server, query);

  const progress = new Progress(process.stderr);
  let bytes = 0;
  async function* chunks() {
    for await (const chunk of body) {
      bytes += chunk.length;
      if (output !== "-") progress.update(() => `${output}: ${describeBytes(bytes)}`);
      yield chunk;
    }
  }
  await (output === "-" ? print(chunks()) : save(chunks(), output)).finally(() => progress.clear());
  if (bytes === 0)
    console.error(`No trace in "${server.project}" matches, so the export is empty.`);
  else if (output !== "-") console.error(`Wrote ${output}`);
}

async function print(chunks: AsyncIterable<Uint8Array>): Promise<void> {
  try {
    await pipeline(chunks, process.stdout, { end: false });
  } catch (error) {
    // A reader such as `head` has had enough.
    if (!(error instanceof Error && "code" in error && error.code === "EPIPE")) throw error;
  }
}

/** Replaces no file, and leaves none that could pass for a whole export. */
async function save(chunks: AsyncIterable<Uint8Array>, path: string): Promise<void> {
  const unwritable = (error: unknown) => new Error(`Cannot write ${path}: ${systemFault(error)}.`);
  const file = await open(path, "wx").catch((error) => Promise.reject(unwritable(error)));
  const sink = file.createWriteStream();
  const onSignal = (signal: NodeJS.Signals) => {
    rmSync(path, { force: true });
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", onSignal).once("SIGTERM", onSignal);
  try {
    await (/\.gz$/i.test(path) ? pipeline(chunks, createGzip(), sink) : pipeline(chunks, sink));
  } catch (error) {
    rmSync(path, { force: true });
    throw unwritable(error);
  } finally {
    process.off("SIGINT", onSignal).off("SIGTERM", onSignal);
  }
}
