// npm start: `belay serve`, run in this very process so that signals reach it.
import { prepare } from "./prepare.js";

prepare(["build", "--filter=@belay/cli"]);
process.argv.splice(2, 0, "serve");
await import("../apps/cli/bin/belay.js");
