import { DEMO_PROJECT } from "@belay/sdk/conventions";
import { Command } from "commander";
import { apiKeyOption, urlOption } from "../import/server-options.ts";

export const demoCommand = new Command("demo")
  .description('send two weeks of example history to the project "demo" of a running server')
  .addOption(urlOption())
  .addOption(apiKeyOption("its agent"))
  .action(async (options: { url: string; apiKey?: string }) => {
    const { parseDestination } = await import("../import/destination.ts");
    const { demoPage, runDemo } = await import("./run-demo.ts");
    const { url, apiKey } = parseDestination({ ...options, project: DEMO_PROJECT });
    await runDemo({ url, apiKey });
    if (apiKey)
      console.log("A key cannot set objectives or resolve handoffs, so those are left to you.");
    console.log(`The demo is at ${demoPage(url)}`);
  });
