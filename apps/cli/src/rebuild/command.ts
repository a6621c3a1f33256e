import { Command } from "commander";
import { dataOption } from "../admin/data-option.ts";
import { projectOption } from "../import/server-options.ts";
import type { RebuildOptions } from "./rebuild.ts";

export const rebuildCommand = new Command("rebuild")
  .description("derive a project's lists and charts anew from its stored spans")
  .addOption(projectOption("the project to rebuild"))
  .addOption(dataOption())
  .action(async (options: RebuildOptions) => {
    const { rebuild } = await import("./rebuild.ts");
    await rebuild(options);
  });
