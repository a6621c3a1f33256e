import { execFile } from "node:child_process";
import { promisify } from "node:util";

const PATIENCE = new URL("patience.js", import.meta.url).href;

/** Runs a script that is deaf to the settings of whoever started this, and parses what it prints. */
export async function runAgentScript(script, env, args = []) {
  const command = ["--import", PATIENCE, script, ...args];
  const { stdout } = await promisify(execFile)(process.execPath, command, { env });
  return stdout && JSON.parse(stdout);
}
