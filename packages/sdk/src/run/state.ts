import type { SettingsCheck } from "../chain/settings-check.ts";
import { isRecord } from "../json.ts";
import { type ChatMessage, isChatMessage } from "../model/messages.ts";
import type { RunOptions } from "./definition.ts";
import type { RunState } from "./result.ts";

const STATE_VERSION = 1;

/** The state from which a run starts. It is a copy, so that the caller's can be used again. */
export function openState(agent: string, options: RunOptions, check: SettingsCheck): RunState {
  const { input, messages = [], resume, sessionId, userId, pins = {} } = options;
  check.that(input === undefined || typeof input === "string", "input must be text");
  check.that(resume === undefined || !options.messages, "give either `messages` or `resume`");
  checkMessages(messages, check);
  const { summary, ...state } = structuredClone<RunState>(
    resume === undefined
      ? {
          formatVersion: STATE_VERSION,
          agent,
          runId: crypto.randomUUID(),
          pins,
          steps: 0,
          messages: [...messages],
          calls: [],
          writeCounts: {},
        }
      : readState(resume, check),
  );
  check.that(state.agent === agent, `the state to resume is that of agent "${state.agent}"`);
  for (const [key, given] of [
    ["sessionId", sessionId],
    ["userId", userId],
  ] as const) {
    state[key] ??= given;
    check.that(given === undefined || given === state[key], `the state has another ${key}`);
  }
  if (input) {
    // The user is answering the summary. Without an answer, the model goes on from before it.
    if (summary) state.messages.push({ role: "assistant", text: summary });
    state.messages.push({ role: "user", text: input });
  }
  check.that(state.messages.length > 0, "give `input`, `messages` or `resume`");
  return state;
}

export function readState(value: unknown, check: SettingsCheck): RunState {
  const { formatVersion } = isRecord(value) ? value : {};
  check.that(
    !(Number(formatVersion) > STATE_VERSION),
    `the state to resume has version ${formatVersion}, from a newer Belay. Upgrade @belay/sdk`,
  );
  if (isRunState(value)) return value;
  throw new TypeError("resume must be the whole `state` of a run that stopped, parsed from JSON.");
}

function isRunState(value: unknown): value is RunState {
  if (!isRecord(value)) return false;
  const { messages, calls, writeCounts, pins, unknownWrite = {} } = value;
  const { agent, runId, sessionId = "", userId = "", summary = "" } = value;
  return (
    value.formatVersion === STATE_VERSION &&
    [agent, runId, sessionId, userId, summary].every((text) => typeof text === "string") &&
    Number.isInteger(value.steps) &&
    Array.isArray(messages) &&
    messages.every(isChatMessage) &&
    Array.isArray(calls) &&
    calls.every((call) => isRecord(call) && typeof call.tool === "string") &&
    isRecord(writeCounts) &&
    Object.values(writeCounts).every(Number.isInteger) &&
    isRecord(pins) &&
    isRecord(unknownWrite)
  );
}

function checkMessages(messages: readonly ChatMessage[], check: SettingsCheck): void {
  check.that(Array.isArray(messages), "messages must be an array");
  const bad = messages.findIndex((message) => !isChatMessage(message));
  check.that(
    bad < 0,
    `messages[${bad}] needs a role (user, assistant or tool) and its \`text\`, as a result's messages have`,
  );
}

/** What the user last asked for. */
export function requestOf({ messages }: RunState): string | undefined {
  return messages.findLast(({ role }) => role === "user")?.text;
}
