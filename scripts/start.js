// npm start: `belay serve`, run in this very process so that signals reach it.
import { prepare } from "./prepare.js";

// A signal to npm alone ends the shell between npm and this process, and dash does not pass it on.
// The server would live on unseen, holding its port and its data directory.
const shell = process.ppid;
const orphanCheck = setInterval(() => {
  if (process.ppid === shell) return;
  clearInterval(orphanCheck);
  process.kill(process.pid, "SIGTERM");
}, 200).unref();

prepare(["build", "--filter=@belay/cli"]);
process.argv.splice(2, 0, "serve");
await import("../apps/cli/bin/belay.js");
