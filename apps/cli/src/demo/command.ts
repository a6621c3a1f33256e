import { DEFAULT_URL, DEMO_PROJECT } from "@belay/sdk/conventions";
import { Command, Option } from "commander";
import { demoPage, runDemo } from "./run-demo.ts";

export const demoCommand = new Command("demo")
  .description('send two weeks of example history to the project "demo" of a running server')
  .addOption(new Option("--url <url>", "the server").env("BELAY_URL").default(DEFAULT_URL))
  .action(async (options: { url: string }) => {
    const { parseDestination } = await import("../import/destination.ts");
    const { url } = parseDestination({ ...options, project: DEMO_PROJECT });
    await runDemo(url);
    console.log(`The demo is at ${demoPage(url)}`);
  });
