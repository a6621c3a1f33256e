import { Command } from "commander";
import { type DatabaseOptions, dataOption } from "../admin/data-option.ts";

export const backupCommand = new Command("backup")
  .description("write the whole database to one file, whether or not a server is running")
  .argument("<file>", "a new file, or - for standard output")
  .addOption(dataOption())
  .action(async (file: string, options: DatabaseOptions) => {
    const { backUp } = await import("./back-up.ts");
    await backUp(file, options);
  });
