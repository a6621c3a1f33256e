import type { Outcome } from "@belay/sdk/conventions";
import { REDACTED } from "@belay/sdk/redaction";
import type { RecordedRule, Replay } from "./replays.ts";

const NO_WORSE: Record<Outcome, Outcome[]> = {
  ok: ["ok"],
  empty: ["ok", "empty"],
  partial: ["ok", "partial"],
  failed: ["ok", "empty", "partial", "failed"],
  unknown: ["ok", "empty", "partial", "failed", "unknown"],
  invalid: ["ok", "empty", "partial", "invalid"],
  cancelled: ["ok", "empty", "partial", "cancelled"],
};

/** The only way for a trace's text into the file: never a name or a comment, always a string. */
function literal(text: string): string {
  const json = JSON.stringify(text);
  if (!text.includes('"')) return json;
  const swapped = (match: string) => (match === '\\"' ? '"' : match === "'" ? "\\'" : match);
  return `'${json.slice(1, -1).replace(/\\.|'/g, swapped)}'`;
}

/** A file for `node --test` that replays these faults against the reader's own tools. */
export function writeTest(traceId: string, replays: readonly Replay[]): string {
  const throwsToolError = replays.some(({ rules }) =>
    rules.some((rule) => "error" in rule && rule.error.mode),
  );
  return `// Replays the faults of a Belay trace. Run it with \`node --test\`.
// Strategies that meet no fault really run, writes too, so point them at fakes or a test system.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setClock, systemClock${throwsToolError ? ", ToolError" : ""} } from "@belay/sdk";
import { injectFaults, isolateWrites } from "@belay/sdk/testing";

// EDIT THIS PATH: the module that exports your tools. They are found by their \`name\`.
import * as yourTools from "./tools.js";

// If your tools take a context, give it here. A trace never records one.
const context = undefined;

describe(${literal(`trace ${traceId}`)}, () => {
${replays.map(writeCase).join("\n")}});

function toolNamed(name) {
  const tool = Object.values(yourTools).flat().find((one) => one?.callJson && one.name === name);
  assert.ok(tool, \`The module imported as yourTools exports no tool named \${name}.\`);
  return tool;
}

async function replay(tool, input, rules) {
  // Setting a clock closes every circuit. Time stays real, so that strategies may do I/O.
  const restoreClock = setClock(systemClock);
  const writes = isolateWrites();
  const faults = injectFaults(rules.map((rule) => ({ tool: tool.name, ...rule })));
  try {
    const result = await tool.callJson(input, { context });
    assert.ok(faults.hits > 0, \`No fault was met (\${result.status}). Was a strategy renamed?\`);
    return result;
  } finally {
    faults.restore();
    writes.restore();
    restoreClock();
  }
}

function assertOneOf({ status, failure }, statuses) {
  assert.ok(statuses.includes(status), \`It ended as \${status}. \${failure?.message ?? ""}\`);
}
`;
}

function writeCase({ call: { fact }, arguments: given, rules }: Replay): string {
  const { tool, outcome, completeness } = fact;
  const lines = [
    `const tool = toolNamed(${literal(tool)});`,
    !isWhole(given) && "// EDIT: the trace has these arguments only in part, or not at all.",
    `const input = ${literal(given ?? "{}")};`,
    fact.stale &&
      !fact.isWrite &&
      "await tool.callJson(input, { context }); // Old data served the call, so fill any cache.",
    "const result = await replay(tool, input, [",
    ...rules.map((rule) => `  ${writeRule(rule)},`),
    "]);",
    (outcome === "failed" || outcome === "unknown") &&
      "// Once the chain survives these faults, shorten this list to keep it so.",
    `assertOneOf(result, [${NO_WORSE[outcome].map(literal).join(", ")}]);`,
    outcome === "partial" &&
      `assert.ok(result.completeness >= ${Math.floor((completeness ?? 0) * 1000) / 1000});`,
  ];
  const body = lines.flatMap((line) => (line ? `    ${line}\n` : [])).join("");
  return `  test(${literal(`${tool} ends no worse than ${outcome}`)}, async () => {\n${body}  });\n`;
}

function isWhole(given: string | undefined): boolean {
  if (given === undefined || given.includes(REDACTED)) return false;
  try {
    JSON.parse(given);
    return true;
  } catch {
    return false;
  }
}

function writeRule(rule: RecordedRule): string {
  const fields = Object.entries(rule).flatMap(([key, value]) => {
    if (value === undefined || typeof value === "object") return [];
    return `${key}: ${typeof value === "string" ? literal(value) : value}`;
  });
  if ("error" in rule) {
    const { message, mode } = rule.error;
    const thrown = mode
      ? `new ToolError(${literal(message)}, { mode: ${literal(mode)}, notApplied: true })`
      : `new Error(${literal(message)})`;
    fields.push(`error: ${thrown}`);
  }
  return `{ ${fields.join(", ")} }`;
}
