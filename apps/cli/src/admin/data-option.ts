import { InvalidArgumentError, Option } from "commander";

export interface DatabaseOptions {
  data?: string;
}

export const dataOption = () =>
  new Option(
    "--data <dir>",
    'the directory of the embedded database (default: ".belay", unless DATABASE_URL is set)',
  ).argParser(parseDir);

/** An unset shell variable would otherwise put the database in the current directory. */
function parseDir(path: string): string {
  if (path !== "") return path;
  throw new InvalidArgumentError("Name a directory.");
}
