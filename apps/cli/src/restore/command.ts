import { Command } from "commander";
import { type DatabaseOptions, dataOption } from "../admin/data-option.ts";

export const restoreCommand = new Command("restore")
  .description("fill a new data directory, or an empty database at DATABASE_URL, from a backup")
  .argument("<file>", 'a file from "belay backup", or - for standard input')
  .addOption(dataOption())
  .action(async (file: string, options: DatabaseOptions) => {
    const { restore } = await import("./restore.ts");
    await restore(file, options);
  });
