import { Command } from "commander";

export const distributeCommand = new Command("distribute")
  .description("spread the tables over the workers of a Citus cluster")
  .addHelpText("after", "\nSet DATABASE_URL to Belay's database on the coordinator.")
  .action(async () => {
    const { distributeTables } = await import("./distribute-tables.ts");
    await distributeTables();
  });
