import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { backupCommand } from "./backup/command.ts";
import { checkCommand } from "./check/command.ts";
import { demoCommand } from "./demo/command.ts";
import { describeError } from "./describe-error.ts";
import { distributeCommand } from "./distribute/command.ts";
import { exportCommand } from "./export/command.ts";
import { importCommand } from "./import/command.ts";
import { keysCommand } from "./keys/command.ts";
import { rebuildCommand } from "./rebuild/command.ts";
import { restoreCommand } from "./restore/command.ts";
import { reviewCommand } from "./review/command.ts";
import { serveCommand } from "./serve/command.ts";
import { usersCommand } from "./users/command.ts";

// Each command loads its work only when it runs, which keeps `belay --help` quick.
const program = new Command("belay")
  .description("Stores the traces of LLM agents, and shows how often their tools fall back.")
  .version(manifest.version)
  .addCommand(serveCommand)
  .addCommand(importCommand)
  .addCommand(exportCommand)
  .addCommand(checkCommand)
  .addCommand(reviewCommand)
  .addCommand(keysCommand)
  .addCommand(usersCommand)
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(rebuildCommand)
  .addCommand(distributeCommand)
  .addCommand(demoCommand);

try {
  await program.parseAsync();
} catch (error) {
  program.error(`error: ${describeError(error)}`);
}
