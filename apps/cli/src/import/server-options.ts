import { DEFAULT_PROJECT, DEFAULT_URL } from "@belay/sdk/conventions";
import { Option } from "commander";

export const urlOption = () =>
  new Option("--url <url>", "the server").env("BELAY_URL").default(DEFAULT_URL);

export const projectOption = (description: string) =>
  new Option("--project <name>", description).env("BELAY_PROJECT").default(DEFAULT_PROJECT);

export const apiKeyOption = (scope: string) =>
  new Option("--api-key <key>", `${scope} key, if the server has login`).env("BELAY_API_KEY");

/** For a command that takes a key, whose project is then the default. */
export const keyedProjectOption = (description: string) =>
  new Option(
    "--project <name>",
    `${description} (default: the key's, or "${DEFAULT_PROJECT}")`,
  ).env("BELAY_PROJECT");
