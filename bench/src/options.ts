import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string" }, spans: { type: "string" }, alone: { type: "boolean" } },
});

function count(flag: "runs" | "spans", step: number): number | undefined {
  if (values[flag] === undefined) return undefined;
  const value = Number(values[flag]);
  if (value > 0 && value % step === 0) return value;
  throw new Error(`--${flag} takes a positive multiple of ${step}.`);
}

/** What follows `npm run bench --`. */
export const options = {
  names: positionals,
  runs: count("runs", 1),
  spans: count("spans", 2000),
  /** Leaves the peers out. */
  alone: values.alone ?? false,
};
