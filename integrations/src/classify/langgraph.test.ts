import { defineTool } from "@belay/sdk";
import {
  Annotation,
  Command,
  interrupt,
  MemorySaver,
  ParentCommand,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { expect, it, vi } from "vitest";
import { expectFailure } from "../test-support/verdict.ts";

const State = Annotation.Root({ answer: Annotation() });

const graphOf = (node, options) =>
  new StateGraph(State).addNode("work", node, options).addEdge(START, "work");

/** A graph node that calls a tool, which would retry and fall back after any failure. */
function nodeAround(run) {
  const fallback = vi.fn();
  const rejected = vi.fn();
  const tool = defineTool({
    name: "ask",
    effect: "read",
    classify: () => "transient",
    strategies: [
      { name: "first", run },
      { name: "fallback", run: fallback },
    ],
  });
  async function node() {
    const call = tool.call({});
    call.catch(rejected);
    return { answer: (await call).data };
  }
  return { node, fallback, rejected };
}

it("lets an interrupt pause the graph, and gets the answer on resuming", async () => {
  const { node, fallback } = nodeAround(() => interrupt("Approve?"));
  const graph = graphOf(node).compile({ checkpointer: new MemorySaver() });
  const thread = { configurable: { thread_id: "1" } };

  const paused = await graph.invoke({}, thread);
  const resumed = await graph.invoke(new Command({ resume: "yes" }), thread);

  expect(paused.__interrupt__).toMatchObject([{ value: "Approve?" }]);
  expect(resumed.answer).toBe("yes");
  expect(fallback).not.toHaveBeenCalled();
});

it("lets a subgraph's command reach the parent graph", async () => {
  const child = graphOf(() => new Command({ graph: Command.PARENT, goto: "escalate" })).compile();
  const { node, fallback, rejected } = nodeAround(() => child.invoke({}));
  const parent = graphOf(node, { ends: ["escalate"] })
    .addNode("escalate", () => ({ answer: "escalated" }))
    .compile();

  expect((await parent.invoke({})).answer).toBe("escalated");
  expect(rejected).toHaveBeenCalledExactlyOnceWith(expect.any(ParentCommand));
  expect(fallback).not.toHaveBeenCalled();
});

it("reads the timeouts of a node and of a whole graph", async () => {
  const hangs = () => new Promise(() => {});

  await expectFailure(() => graphOf(hangs, { timeout: 20 }).compile().invoke({}), "timeout");
  await expectFailure(() => graphOf(hangs).compile().invoke({}, { timeout: 20 }), "timeout");
});
