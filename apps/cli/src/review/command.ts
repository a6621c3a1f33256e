import { Command, Option } from "commander";
import { apiKeyOption, keyedProjectOption, urlOption } from "../import/server-options.ts";
import type { ReviewOptions } from "./print-review.ts";

export const reviewCommand = new Command("review")
  .description("print the weekly reliability review from a running server")
  .option(
    "--week <week>",
    "such as 2027-W05, or any date in it (default: this week, or on a Monday the last)",
  )
  .option("--from <time>", "with --to, another period: an ISO 8601 date or time")
  .option("--to <time>", "its end, which is not included")
  .addOption(
    new Option("--format <format>", "the output").choices(["markdown", "json"]).default("markdown"),
  )
  .addOption(urlOption())
  .addOption(apiKeyOption("a read"))
  .addOption(keyedProjectOption("the project to review"))
  .action(async (options: ReviewOptions) => {
    const { printReview } = await import("./print-review.ts");
    await printReview(options);
  });
