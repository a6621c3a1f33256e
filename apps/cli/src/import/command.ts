import { DEFAULT_PROJECT, DEFAULT_URL } from "@belay/sdk/conventions";
import { Command, Option } from "commander";

export const importCommand = new Command("import")
  .description("send files of OpenTelemetry traces to a running server")
  .argument("<file...>", "OTLP as JSON, JSON Lines or protobuf, gzipped or not")
  .addOption(new Option("--url <url>", "the server").env("BELAY_URL").default(DEFAULT_URL))
  .addOption(
    new Option("--project <name>", "the project to fill")
      .env("BELAY_PROJECT")
      .default(DEFAULT_PROJECT),
  )
  .action(async (files: string[], options: { url: string; project: string }) => {
    const { parseDestination } = await import("./destination.ts");
    const { importFiles } = await import("./import-files.ts");
    const complete = await importFiles(files, parseDestination(options), console);
    if (!complete) process.exitCode = 1;
  });
