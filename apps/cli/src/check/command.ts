import { Command } from "commander";

export const checkCommand = new Command("check")
  .description(
    "show what happens when each tool fails, and fail if a contract is missing or unsafe",
  )
  .argument("<module...>", "a JavaScript or TypeScript file that exports tools, or their registry")
  .action(async (modules: string[]) => {
    const { checkModules } = await import("./check-modules.ts");
    const { report, passed } = await checkModules(modules);
    // The modules may have left a server, a pool or a timer running.
    process.stdout.write(report, () => process.exit(passed ? 0 : 1));
  });
