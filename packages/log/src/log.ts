import { type Level, type LevelWithSilent, pino } from "pino";
import { outlineError } from "./outline-error.ts";
import { Throttle } from "./throttle.ts";

/** Counts, ids and names. Of `error`, only the type, the code and the stack frames are written. */
type Fields = { error?: unknown } | Record<string, string | number | boolean | undefined>;

const logger = pino(
  {
    level: "warn",
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { error: (error) => outlineError(error) },
  },
  process.stderr,
);
const throttle = new Throttle();

/** `message` is a constant: the throttle counts by it, and readers search for it. */
const writerAt =
  (level: Level) =>
  (message: string, fields: Fields = {}): void => {
    if (!logger.isLevelEnabled(level)) return;
    if (throttle.admits(message, (dropped) => logger[level]({ dropped }, message))) {
      logger[level](fields, message);
    }
  };

export const log = {
  debug: writerAt("debug"),
  info: writerAt("info"),
  warn: writerAt("warn"),
  error: writerAt("error"),
  fatal: writerAt("fatal"),
};

export function setLogLevel(level: LevelWithSilent): void {
  logger.level = level;
}
