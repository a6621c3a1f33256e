import type { CallToolResult, Client } from "@modelcontextprotocol/client";
import { throwIfFailure } from "../../classify/returned.ts";
import { MAX_DELAY_MS } from "../../clock.ts";
import { isRecord } from "../../json.ts";
import type { Answer } from "../../tool/answer.ts";
import type { Tool } from "../../tool/define-tool.ts";
import type { AttemptContext, Strategy } from "../../tool/definition.ts";
import { checkDeclared, type Declarations, defineDeclared } from "../shared/declaration.ts";
import { metaFor } from "./meta.ts";

export interface McpStrategySettings<Input, Output>
  extends Partial<Omit<Strategy<Input, Output, unknown>, "run">> {
  /** The remote tool's arguments. The input itself by default. */
  arguments?: (input: Input) => Record<string, unknown>;
  /** Checks or converts the data: the structured content, or else the text, or else the blocks. */
  parse?: (data: unknown) => Output | Answer<Output>;
}

/** A remote tool as one strategy of a chain. The strategy takes the tool's name by default. */
export function mcpStrategy<Input, Output = unknown>(
  client: Client,
  tool: string,
  settings?: McpStrategySettings<Input, Output>,
): Strategy<Input, Output, unknown>;
export function mcpStrategy(
  client: Client,
  tool: string,
  { arguments: toArguments, parse, ...settings }: McpStrategySettings<unknown, unknown> = {},
): Strategy<unknown, unknown, unknown> {
  async function run(input: unknown, { signal, idempotencyKey }: AttemptContext<unknown>) {
    const given = toArguments ? toArguments(input) : (input ?? {});
    if (!isRecord(given)) throw new TypeError(`The arguments of "${tool}" must be an object.`);
    const result = await client.callTool(
      { name: tool, arguments: given, _meta: metaFor(idempotencyKey) },
      // The attempt's deadline is the only one. The client's own is 60 s.
      { signal, timeout: MAX_DELAY_MS },
    );
    throwIfFailure(result);
    return parse ? parse(dataOf(result)) : dataOf(result);
  }
  return { name: tool, ...settings, run };
}

/**
 * A server's tools as Belay tools, by name. They are undeclared unless you declare them: a server's
 * annotations are only hints, and a wrong one would have a write retried.
 */
export async function mcpTools(
  client: Client,
  { declare }: { declare?: Declarations } = {},
): Promise<Record<string, Tool>> {
  const { tools } = await client.listTools();
  const declared = new Map(Object.entries(declare ?? {}));
  checkDeclared(
    declare,
    tools.map(({ name }) => name),
  );
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema: parameters }) => {
      const { run } = mcpStrategy(client, name);
      return [name, defineDeclared({ name, description, parameters }, run, declared.get(name))];
    }),
  );
}

function dataOf({ structuredContent, content }: CallToolResult): unknown {
  if (structuredContent !== undefined) return structuredContent;
  const texts = content.flatMap((block) => (block.type === "text" ? block.text : []));
  return texts.length === content.length ? texts.join("\n") : content;
}
