import { expectTypeOf } from "vitest";
import {
  type AttemptContext,
  defineAgent,
  defineTool,
  drain,
  type RunState,
  runAgent,
} from "../index.ts";
import { scriptedModel } from "../testing/index.ts";

const models = [scriptedModel([])];
const plain = defineTool({ name: "plain", effect: "read", run: () => 1 });
const scoped = defineTool({
  name: "scoped",
  effect: "read",
  run: (_: unknown, { context }: AttemptContext<{ tenant: string }>) => context.tenant,
});

const agent = defineAgent({
  name: "agent",
  models,
  tools: [plain, scoped],
  onQueuedAnswer: (_, { context }) => expectTypeOf(context).toEqualTypeOf<{ tenant: string }>(),
});
await runAgent(agent, { input: "Hi", context: { tenant: "t" } });
// @ts-expect-error A tool needs the context.
await runAgent(agent, { input: "Hi" });
// @ts-expect-error The context is of another type.
await runAgent(agent, { input: "Hi", context: { tenant: 1 } });
await drain([agent, plain]);

const result = await runAgent(defineAgent({ name: "free", models, tools: [plain] }), {
  input: "Hi",
});
if (result.stopped) expectTypeOf(result.state).toEqualTypeOf<RunState>();
else expectTypeOf(result.outcome).toEqualTypeOf<"completed" | "handed_off">();

// @ts-expect-error Waiting does not supply what is missing.
defineAgent({ name: "waits", models, onFailure: { needs_input: "queue_retry" } });
