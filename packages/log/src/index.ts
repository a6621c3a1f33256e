export { captureProcessOutput } from "./capture.ts";
export { log, setLogLevel } from "./log.ts";
