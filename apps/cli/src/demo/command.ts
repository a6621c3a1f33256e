import { Command } from "commander";
import { demoPage, runDemo } from "./run-demo.ts";

export const demoCommand = new Command("demo")
  .description('send two weeks of example history to the project "demo" of a running server')
  .option("--url <url>", "the server", "http://127.0.0.1:4318")
  .action(async ({ url }: { url: string }) => {
    await runDemo(url);
    console.log(`The demo is at ${demoPage(url)}`);
  });
