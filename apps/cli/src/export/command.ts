import { OUTCOMES } from "@belay/sdk/conventions";
import { Command, Option } from "commander";
import { apiKeyOption, keyedProjectOption, urlOption } from "../import/server-options.ts";
import type { ExportOptions } from "./export-traces.ts";

export const exportCommand = new Command("export")
  .description('write traces from a running server as OTLP, which "belay import" reads back')
  .option("-o, --output <file>", "a new file, gzipped if it ends in .gz (default: standard output)")
  .addOption(
    new Option("--format <format>", "the default is jsonl, or protobuf for a .pb file").choices([
      "jsonl",
      "protobuf",
    ]),
  )
  .addOption(urlOption())
  .addOption(apiKeyOption("a read"))
  .addOption(keyedProjectOption("the project to read"))
  .option("--trace <id>", "only this trace")
  .option("--from <time>", "traces that began at or after this ISO 8601 date or time")
  .option("--to <time>", "traces that began before it")
  .option("--agent <name>", "traces of this agent")
  .option("--environment <name>", "traces from this environment")
  .option("--release <name>", "traces from this release")
  .option("--search <words>", "traces with these words in their summary")
  .option("--tool <name>", "traces with a call of this tool")
  .addOption(
    new Option("--outcome <outcome>", "traces with a call that ended so").choices(OUTCOMES),
  )
  .option("--fallback", "traces with a call that fell back")
  .option("--no-fallback", "traces with a call that did not")
  .action(async (options: ExportOptions) => {
    const { exportTraces } = await import("./export-traces.ts");
    await exportTraces(options);
  });
