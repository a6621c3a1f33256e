export { importFile } from "./import-file.ts";
export {
  describeProblem,
  type ImportReport,
  ImportTally,
  MAX_COUNTED_TRACES,
  type Receipt,
} from "./import-tally.ts";
export { toJsonLine } from "./to-json-line.ts";
