import { Command, InvalidArgumentError, Option } from "commander";

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

export interface ServeOptions {
  port: number;
  host: string;
  data?: string;
  demo: boolean;
  /** In MiB. */
  maxBody?: number;
  publicUrl?: string;
  logLevel?: (typeof LOG_LEVELS)[number];
}

export const serveCommand = new Command("serve")
  .description("receive traces and serve the dashboard")
  .option("--port <port>", "the port, or 0 for any free one", parsePort, 4318)
  .option("--host <address>", "a loopback address", "127.0.0.1")
  .option("--data <dir>", 'the directory of the embedded database (default: ".belay")', parseDir)
  .option("--max-body <MiB>", "the largest OTLP request, once decompressed (default: 64)", parseMib)
  .addOption(
    new Option("--public-url <url>", "where people open the dashboard, for links in messages")
      .env("BELAY_PUBLIC_URL")
      .argParser(parsePublicUrl),
  )
  .addOption(
    new Option("--log-level <level>", 'of the log on stderr ("warn" in a terminal, or else "info")')
      .env("BELAY_LOG_LEVEL")
      .choices(LOG_LEVELS),
  )
  .option("--no-demo", "do not fill an empty embedded database with the demo")
  .addHelpText("after", "\nSet DATABASE_URL to use a PostgreSQL server as the database.")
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
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/\/+$/, "");
  throw new InvalidArgumentError("Give an http or https URL, such as https://belay.example.com.");
}

/** An unset shell variable would otherwise put the database in the current directory. */
function parseDir(path: string): string {
  if (path !== "") return path;
  throw new InvalidArgumentError("Name a directory.");
}
