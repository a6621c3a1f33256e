import { ROLES } from "@belay/store/views";
import { Argument, Command, Option } from "commander";
import { type DatabaseOptions, dataOption } from "../admin/data-option.ts";
import type { AddOptions, ListOptions, PasswordOptions } from "./manage-users.ts";

const load = () => import("./manage-users.ts");

const generateOption = () => new Option("--generate", "make up a password, and print it once");
const PASSWORD_HELP =
  "\nThe password is asked for in a terminal, or else read from standard input.";

export const usersCommand = new Command("users").description("manage the people who may sign in");

usersCommand
  .command("add")
  .description("add a user")
  .argument("<email>")
  .addOption(new Option("--role <role>", "what they may do").choices(ROLES).default("viewer"))
  .addOption(generateOption())
  .addOption(new Option("--oidc-only", "give them no password").conflicts("generate"))
  .addOption(dataOption())
  .addHelpText("after", PASSWORD_HELP)
  .action(async (email: string, options: AddOptions) => (await load()).addUser(email, options));

usersCommand
  .command("list")
  .description("list the users")
  .option("--json", "print JSON")
  .addOption(dataOption())
  .action(async (options: ListOptions) => (await load()).listUsers(options));

usersCommand
  .command("role")
  .description("change a user's role")
  .argument("<email>")
  .addArgument(new Argument("<role>").choices(ROLES))
  .addOption(dataOption())
  .action(async (email: string, role: string, options: DatabaseOptions) =>
    (await load()).setRole(email, role, options),
  );

usersCommand
  .command("password")
  .description("set a user's password, and sign them out everywhere")
  .argument("<email>")
  .addOption(generateOption())
  .addOption(dataOption())
  .addHelpText("after", PASSWORD_HELP)
  .action(async (email: string, options: PasswordOptions) =>
    (await load()).setPassword(email, options),
  );

usersCommand
  .command("remove")
  .description("remove a user")
  .argument("<email>")
  .addOption(dataOption())
  .action(async (email: string, options: DatabaseOptions) =>
    (await load()).removeUser(email, options),
  );
