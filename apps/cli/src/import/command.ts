import { Command } from "commander";
import type { ServerOptions } from "./destination.ts";
import { apiKeyOption, keyedProjectOption, urlOption } from "./server-options.ts";

export const importCommand = new Command("import")
  .description("send files of OpenTelemetry traces to a running server")
  .argument(
    "[path...]",
    "files or folders: OTLP in any form, or exports from Tempo or Jaeger; - for standard input",
  )
  .addOption(urlOption())
  .addOption(apiKeyOption("an agent"))
  .addOption(keyedProjectOption("the project to fill"))
  .action(async (paths: string[], options: ServerOptions) => {
    if (paths.length === 0 && process.stdin.isTTY) {
      throw new Error("Name the files or folders to import, or pipe a file in.");
    }
    const { findDestination } = await import("./find-destination.ts");
    const { importFiles } = await import("./import-files.ts");
    const { STANDARD_INPUT } = await import("./sources.ts");
    const named = paths.length > 0 ? paths : [STANDARD_INPUT];
    const complete = await importFiles(named, await findDestination(options), console);
    if (!complete) process.exitCode = 1;
  });
