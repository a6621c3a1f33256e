import { statSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createJiti } from "jiti";

const LOAD_TIMEOUT_S = 60;
/** Frames of Node, the loader and the SDK, which hide the one that the user needs. */
const FOREIGN_FRAME =
  /^\s+at (?!.*:\d+:\d+\)?$)|^\s+at .*(?:node:|node_modules|[\\/](?:cli|sdk)[\\/]dist[\\/])/;

/** The exports of an ES, CommonJS or TypeScript module. */
export async function loadModule(path: string): Promise<unknown> {
  const file = resolve(path);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no module at ${file}.`);
  if (stats.isDirectory())
    throw new Error(`${path} is a folder. Name the file that exports the tools.`);

  // Were it left alone, a `process.exit(0)` in the module would pass the check.
  const failOnExit = () => {
    console.error(
      `error: ${path} never finished loading, so nothing was checked. It exits, crashes or awaits something that cannot come.`,
    );
    process.exitCode = 1;
  };
  process.once("exit", failOnExit);
  try {
    const jiti = createJiti(file, {
      fsCache: false,
      jsx: true,
      tsconfigPaths: true,
    });
    return await Promise.race([jiti.import(file), giveUp()]);
  } catch (cause) {
    throw new Error(`${path} could not be loaded.\n${ownFrames(cause)}`, { cause });
  } finally {
    process.off("exit", failOnExit);
  }
}

async function giveUp(): Promise<never> {
  await setTimeout(LOAD_TIMEOUT_S * 1000, undefined, { ref: false });
  throw `It was still loading after ${LOAD_TIMEOUT_S} s. Export the tools from a module that waits for nothing.`;
}

function ownFrames(error: unknown): string {
  const text = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return text
    .split("\n")
    .filter((line) => !FOREIGN_FRAME.test(line))
    .join("\n");
}
