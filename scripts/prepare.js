// Runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const root = join(import.meta.dirname, "..");

const env = {
  ...process.env,
  CHECKPOINT_DISABLE: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_TELEMETRY_MESSAGE_DISABLED: "1",
};

/** Leaves out the workspace integrations/, and the SDK's optional peers, which npm would add. */
const WITHOUT_FRAMEWORKS = [
  "--include-workspace-root",
  ...["packages", "apps", "examples", "bench", "prisma"].map((folder) => `--workspace=${folder}`),
  "--legacy-peer-deps",
];

/**
 * Installs what is missing, then runs a turbo task wherever its inputs have changed. It prints
 * little unless a step fails, and then it ends the process.
 * @param {string[]} turboArgs The task, and any options for `turbo run`.
 * @param {{ withFrameworks?: boolean }} options The adapters are typed against the frameworks.
 */
export function prepare(turboArgs, { withFrameworks = turboArgs[0] === "typecheck" } = {}) {
  install(withFrameworks ? [] : WITHOUT_FRAMEWORKS);
  console.error("Building what has changed. The first build takes a minute or two.");
  const turbo = join(root, "node_modules/turbo/bin/turbo");
  run(turbo, ["run", ...turboArgs], "pipe");
}

/** @param {string[]} scope Options that narrow what npm installs. */
function install(scope) {
  const stampFile = join(root, "node_modules/.cache/belay/installed");
  const stamp = createHash("sha256")
    .update(`${process.platform} ${process.arch}`)
    .update(readFileSync(join(root, "package-lock.json")))
    .digest("hex");
  const wanted = scope.length > 0 ? `${stamp} part` : stamp;
  const installed = existsSync(stampFile) ? readFileSync(stampFile, "utf8") : undefined;
  if (installed === stamp || installed === wanted) return;

  console.error("Installing dependencies.");
  // No package needs its install script, and Prisma's would download an engine that is never used.
  const options = ["--no-save", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  npm(["install", ...options, ...scope]);

  mkdirSync(dirname(stampFile), { recursive: true });
  writeFileSync(stampFile, wanted);
}

/** @param {string[]} args */
export function npm(args) {
  const script = process.env.npm_execpath;
  if (!script) throw new Error("Run this script through npm.");
  run(script, [...args, "--loglevel=error"], "inherit");
}

/**
 * @param {string} script
 * @param {string[]} args
 * @param {"inherit" | "pipe"} stdio Piped output is shown only after a failure.
 */
export function run(script, args, stdio) {
  const options = { cwd: root, env, stdio, maxBuffer: Number.POSITIVE_INFINITY };
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, ...args], options);
  if (status === 0) return;
  console.error(`${stdout ?? ""}${stderr ?? ""}`);
  process.exit(status ?? 1);
}
