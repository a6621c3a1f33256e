import { DEFAULT_PROJECT, DEFAULT_URL } from "@belay/sdk/conventions";
import { Option } from "commander";

export const urlOption = () =>
  new Option("--url <url>", "the server").env("BELAY_URL").default(DEFAULT_URL);

export const projectOption = (description: string) =>
  new Option("--project <name>", description).env("BELAY_PROJECT").default(DEFAULT_PROJECT);
