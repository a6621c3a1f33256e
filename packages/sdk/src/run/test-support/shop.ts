import { onTestFinished } from "vitest";
import { defineAgent, defineTool, runAgent, sleep } from "../../index.ts";
import { tracedSpans, virtualTime } from "../../test-support/harness.ts";
import { isolateWrites, scriptedModel } from "../../testing/index.ts";

/** An agent with a read and a write, on a virtual clock and a journal of its own. */
export function shop(script, settings = {}, { lookup, refund } = {}) {
  const clock = virtualTime();
  const spans = tracedSpans();
  const writes = isolateWrites();
  onTestFinished(writes.restore);
  const refunds = [];
  const tools = [
    defineTool({
      name: "lookup",
      effect: "read",
      run: lookup ?? (({ id, ms = 0 }) => sleep(ms).then(() => ({ id }))),
    }),
    defineTool({
      name: "refund",
      effect: "write",
      run(input, attempt) {
        refunds.push(input.id);
        return refund ? refund(input, attempt) : sleep(input.ms ?? 0).then(() => "refunded");
      },
    }),
  ];
  const model = scriptedModel(script);
  const agent = defineAgent({ name: "shop", models: [model], tools, ...settings });
  const run = (options = {}) =>
    clock.run(runAgent(agent, options.resume ? options : { input: "Refund A.", ...options }));
  return { clock, spans, writes, refunds, model, agent, run };
}

export const call = (name, args = {}, id = undefined) => ({ name, arguments: args, id });
export const asks = (...toolCalls) => ({ toolCalls });
export const statuses = ({ calls }) => calls.map(({ tool, status }) => `${tool} ${status}`);
export const lastText = ({ messages }) => messages.at(-1).text;

/** Looks up something new at every turn, until it is told to sum up. */
export const tireless = ({ toolChoice, messages }) =>
  toolChoice === "none" ? "Summary." : asks(call("lookup", { id: messages.length }));
