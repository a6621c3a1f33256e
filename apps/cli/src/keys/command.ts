import { KEY_SCOPES } from "@belay/store/views";
import { Command, Option } from "commander";
import { type DatabaseOptions, dataOption } from "../admin/data-option.ts";
import { projectOption } from "../import/server-options.ts";
import type { CreateOptions, ListOptions } from "./manage-keys.ts";

const load = () => import("./manage-keys.ts");

export const keysCommand = new Command("keys").description("create, list and revoke API keys");

keysCommand
  .command("create")
  .description("create a key, and print it once")
  .addOption(projectOption("the project that it opens, which is created if it is new"))
  .addOption(
    new Option("--scope <scope>", "agent sends traces and uses the journal; read only reads")
      .choices(KEY_SCOPES)
      .default("agent"),
  )
  .option("--name <name>", "what will use it (default: its scope)")
  .addOption(dataOption())
  .action(async (options: CreateOptions) => (await load()).createKey(options));

keysCommand
  .command("list")
  .description("list the keys, revoked ones too")
  .option("--project <name>", "only the keys of this project")
  .option("--json", "print JSON")
  .addOption(dataOption())
  .action(async (options: ListOptions) => (await load()).listKeys(options));

keysCommand
  .command("revoke")
  .description("revoke a key for good")
  .argument("<id>", 'its id, from "belay keys list"')
  .addOption(dataOption())
  .action(async (id: string, options: DatabaseOptions) => (await load()).revokeKey(id, options));
