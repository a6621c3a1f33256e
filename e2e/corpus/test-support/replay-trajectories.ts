/** Recorded conversations of an airline's agent. They are not ours to ship, so BELAY_CORPUS names them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineAgent, defineTool, runAgent, ToolError } from "@belay/sdk";
import { scriptedModel } from "@belay/sdk/testing";

const WRITES = /^(?:book|cancel|send|transfer|update)_/;
/** A recording may end on a tool's result, where a run needs a last word. */
const SIGN_OFF = { content: "Goodbye." };

export function readTrajectories(corpus) {
  const read = (file) => JSON.parse(readFileSync(join(corpus, "trajectories", file), "utf8"));
  const expected = read("expected.json");
  return { expected, recordings: read(expected.file) };
}

/** Each tool gives the next recorded result of its conversation, so a swallowed call leaves one over. */
export function recordedTools(names) {
  return names.map((name) =>
    defineTool({
      name,
      effect: WRITES.test(name) ? "write" : "read",
      onFailure: { error: "report_gap" },
      run(_, { context: results }) {
        const { name: recorded, content } = results.shift();
        if (recorded !== name) throw new Error(`The recording has ${recorded} here, not ${name}.`);
        if (content.startsWith("Error")) throw new ToolError(content);
        return content;
      },
    }),
  );
}

/**
 * Replays one conversation as a session. With `asOneRun`, the model makes all of its calls without
 * waiting for the user; otherwise each message of the user starts a run.
 */
export async function replay({ traj, task_id, trial, reward }, tools, { asOneRun = false } = {}) {
  const ofRole = (wanted) => traj.filter(({ role }) => role === wanted);
  const turns = ofRole("assistant").filter(({ tool_calls }) => tool_calls || !asOneRun);
  const agent = defineAgent({
    name: "airline",
    instructions: ofRole("system")[0].content,
    models: [scriptedModel([...turns, SIGN_OFF].map(toTurn))],
    tools,
    budget: { steps: 100 },
    check: asOneRun ? () => reward === 1 : undefined,
  });
  const unused = ofRole("tool");
  const results = [];
  for (const { content: input } of ofRole("user").slice(0, asOneRun ? 1 : undefined)) {
    const messages = results.at(-1)?.messages;
    const sessionId = `${task_id}-${trial}`;
    results.push(await runAgent(agent, { input, messages, sessionId, context: unused }));
  }
  return { results, unused };
}

function toTurn({ content, tool_calls }) {
  return {
    text: content ?? "",
    toolCalls: (tool_calls ?? []).map(({ id, function: call }) => ({ id, ...call })),
    usage: { inputTokens: 10, outputTokens: 1 },
  };
}
