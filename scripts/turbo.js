// `turbo run`, on a checkout where nothing may be installed yet.
import { prepare } from "./prepare.js";

prepare(process.argv.slice(2));
