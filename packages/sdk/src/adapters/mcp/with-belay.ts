import type {
  CallToolResult,
  McpServer,
  RegisteredTool,
  ServerContext,
  StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import { plainSchema } from "../../arguments/plain-schema.ts";
import type { CallOptions } from "../../tool/call-request.ts";
import type { AnyTool } from "../../tool/registry.ts";
import {
  type BelayTool,
  type ContextArgument,
  type ContextOf,
  callParsed,
  checkKey,
  inputSchemaOf,
  isBelayTool,
  pagingFor,
} from "../shared/belay-tools.ts";
import { checkDeclared, type Declarations } from "../shared/declaration.ts";
import { callOptions, type SessionOption } from "../shared/library-call.ts";
import { type TextReply, textBlock, textReply } from "../shared/reply.ts";
import { type WrappedTool, wrapTool } from "../shared/wrap-tool.ts";
import { idempotencyKeyIn, inCallersTrace } from "./meta.ts";

type OptionsOf = (request: ServerContext) => CallOptions;

export interface BelayOptions extends SessionOption<ServerContext> {
  declare?: Declarations;
}

/**
 * Serves Belay's tools, and puts Belay under those that `registerTool` returned. Each goes under
 * its name, though Belay's may also come as a list.
 */
export function withBelay<Given extends RegisteredTool | BelayTool>(
  server: McpServer,
  tools: Record<string, Given> | readonly (Given & BelayTool)[],
  ...options: ContextArgument<BelayOptions, ServerContext, ContextOf<Given>>
): void;
export function withBelay(
  server: McpServer,
  tools: Record<string, RegisteredTool | AnyTool> | readonly AnyTool[],
  options: BelayOptions & { context?: (request: ServerContext) => unknown } = {},
): void {
  const optionsOf: OptionsOf = (request) => {
    const { signal, id, _meta, inputResponses } = request.mcpReq;
    const context = options.context?.(request);
    const call = {
      signal,
      callId: String(id),
      turn: request,
      context,
      sessionId: request.sessionId,
    };
    // The round that brings the input which a tool asked for is no repeat of the first.
    const idempotencyKey = inputResponses ? undefined : idempotencyKeyIn(_meta);
    return { ...callOptions(call, options, request), idempotencyKey };
  };
  const entries: [string, RegisteredTool | AnyTool][] = Object.entries(tools);
  checkDeclared(
    options.declare,
    entries.flatMap(([name, tool]) => (isBelayTool(tool) ? [] : name)),
  );
  for (const [name, tool] of entries) {
    if (!isBelayTool(tool)) wrap(tool, chainFor(name, tool, options.declare), optionsOf);
    else {
      if (!Array.isArray(tools)) checkKey(name, tool);
      serve(server, tool, optionsOf);
    }
  }
  if (paged.has(server)) return;
  for (const tool of pagingFor(Object.values(tools))) {
    serve(server, tool, optionsOf);
    paged.add(server);
  }
}

/** The servers that have `read_more`, which can be registered only once. */
const paged = new WeakSet<McpServer>();

function serve(server: McpServer, tool: AnyTool, optionsOf: OptionsOf): void {
  const { name, description, policy } = tool;
  // `idempotentHint` speaks of equal arguments, and Belay's `idempotent` only of an equal key.
  const annotations = { readOnlyHint: policy.effect === "read" };
  server.registerTool(
    name,
    { description, annotations, inputSchema: describedOnly(tool) },
    (input, request) =>
      inCallersTrace(request.mcpReq._meta, async () =>
        resultOf(textReply(await callParsed(tool, input, optionsOf(request)))),
      ),
  );
}

/** It checks nothing, so that bad arguments reach Belay and get its feedback. */
function describedOnly(tool: AnyTool): StandardSchemaWithJSON {
  const schema = inputSchemaOf(tool);
  const anything = plainSchema((value) => ({ value }))["~standard"];
  return {
    "~standard": { ...anything, jsonSchema: { input: () => schema, output: () => schema } },
  };
}

/** Over HTTP each request has a new server, so breakers belong to the `declare` that they all share. */
const chains = new WeakMap<Declarations, Map<string, WrappedTool>>();

function chainFor(name: string, { description }: RegisteredTool, declare: Declarations = {}) {
  const byName = chains.get(declare) ?? new Map<string, WrappedTool>();
  const declaration = Object.hasOwn(declare, name) ? declare[name] : undefined;
  const chain = byName.get(name) ?? wrapTool({ name, description }, declaration);
  chains.set(declare, byName.set(name, chain));
  return chain;
}

function wrap(tool: RegisteredTool, wrapped: WrappedTool, optionsOf: OptionsOf): void {
  const { executor } = tool;
  tool.executor = (input, request) =>
    inCallersTrace(request.mcpReq._meta, async () => {
      const reply = await wrapped.call(input ?? {}, optionsOf(request), (signal) =>
        executor(input, { ...request, mcpReq: { ...request.mcpReq, signal } }),
      );
      // With an output schema, only an error may go without structured content.
      if ("text" in reply)
        return resultOf({ ...reply, isError: reply.isError || !!tool.outputSchema });
      const { data, note } = reply;
      if (note === undefined || !Array.isArray(data.content)) return data;
      return { ...data, content: [...data.content, textBlock(note)] };
    });
}

function resultOf({ text, isError }: TextReply): CallToolResult {
  return { content: [textBlock(text)], isError };
}
