import { Command, InvalidArgumentError, Option } from "commander";
import { type DatabaseOptions, dataOption } from "../admin/data-option.ts";

const LOOPBACK = "127.0.0.1";
const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

export interface ServeOptions extends DatabaseOptions {
  port: number;
  host: string;
  login?: boolean;
  proxies?: number;
  demo: boolean;
  /** In MiB. */
  maxBody?: number;
  publicUrl?: string;
  logLevel?: (typeof LOG_LEVELS)[number];
}

export const serveCommand: Command = new Command("serve")
  .description("receive traces and serve the dashboard")
  .option("--port <port>", "the port, or 0 for any free one", parsePort, 4318)
  .addOption(
    new Option("--host <address>", "the address; off loopback, login is always on")
      .env("BELAY_HOST")
      .default(LOOPBACK)
      .argParser((host) => host.trim() || LOOPBACK),
  )
  .addOption(dataOption())
  .option("--max-body <MiB>", "the largest OTLP request, once decompressed (default: 64)", parseMib)
  .addOption(
    new Option("--public-url <url>", "where people open the dashboard; off loopback, login is on")
      .env("BELAY_PUBLIC_URL")
      .argParser(parsePublicUrl),
  )
  .addOption(new Option("--login", "require login and API keys on loopback too").env("BELAY_LOGIN"))
  .addOption(
    new Option("--proxies <count>", "how many proxies in front add to X-Forwarded-For")
      .env("BELAY_PROXIES")
      .argParser(parseProxies),
  )
  .addOption(
    new Option("--log-level <level>", 'of the log on stderr ("warn" in a terminal, or else "info")')
      .env("BELAY_LOG_LEVEL")
      .choices(LOG_LEVELS),
  )
  .option("--no-demo", "do not fill an empty embedded database with the demo")
  .addHelpText(
    "after",
    "\nSet DATABASE_URL to use a PostgreSQL server as the database.\nSet BELAY_OIDC_ISSUER, _CLIENT_ID and _CLIENT_SECRET for single sign-on.",
  )
  // Commander takes any value of the variable for yes.
  .on("optionEnv:login", () => {
    const isOff = /^(|0|false|no|off)$/i.test(process.env.BELAY_LOGIN?.trim() ?? "");
    serveCommand.setOptionValueWithSource("login", !isOff, "env");
  })
  .action(async (options: ServeOptions) => {
    const { serve } = await import("./serve.ts");
    await serve(options);
  });

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

/** A body is also read as one string, and V8's longest is just short of 512 MiB. */
function parseMib(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= 256) return Number(text);
  throw new InvalidArgumentError("The limit is a whole number of MiB, from 1 to 256.");
}

/** An empty variable counts as none. */
function parsePublicUrl(text: string): string {
  if (text === "") return text;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.pathname === "/") return url.origin;
  throw new InvalidArgumentError(
    "Give an http or https URL with no path, such as https://belay.example.com.",
  );
}

function parseProxies(text: string): number {
  if (/^\d?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give the number of proxies, from 0 to 9.");
}
