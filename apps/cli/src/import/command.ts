import { Command } from "commander";
import { projectOption, urlOption } from "./server-options.ts";

export const importCommand = new Command("import")
  .description("send files of OpenTelemetry traces to a running server")
  .argument(
    "[path...]",
    "files or folders: OTLP in any form, or exports from Tempo or Jaeger; - for standard input",
  )
  .addOption(urlOption())
  .addOption(projectOption("the project to fill"))
  .action(async (paths: string[], options: { url: string; project: string }) => {
    if (paths.length === 0 && process.stdin.isTTY) {
      throw new Error("Name the files or folders to import, or pipe a file in.");
    }
    const { parseDestination } = await import("./destination.ts");
    const { importFiles } = await import("./import-files.ts");
    const { STANDARD_INPUT } = await import("./sources.ts");
    const named = paths.length > 0 ? paths : [STANDARD_INPUT];
    const complete = await importFiles(named, parseDestination(options), console);
    if (!complete) process.exitCode = 1;
  });
