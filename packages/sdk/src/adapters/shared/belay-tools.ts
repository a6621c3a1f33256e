import type { JsonSchema } from "../../arguments/json-schema.ts";
import { RETRY } from "../../contract/retry-queue.ts";
import { isRecord } from "../../json.ts";
import { readMore } from "../../model-output/read-more.ts";
import type { CallOptions } from "../../tool/call-request.ts";
import type { AnyTool } from "../../tool/registry.ts";
import type { ToolResult } from "../../tool/result.ts";
import { checkDeclared } from "./declaration.ts";

/** A Belay tool, whatever context it needs. */
export type BelayTool = Omit<AnyTool, "callJson"> & {
  readonly callJson: (text: string, ...options: never) => Promise<ToolResult>;
};

/** The context that satisfies every Belay tool in a union. */
export type ContextOf<Tools> = (
  Tools extends { callJson: (text: string, options: infer Options) => unknown }
    ? (context: NonNullable<Options> extends CallOptions<infer Context> ? Context : unknown) => void
    : (context: unknown) => void
) extends (context: infer Context) => void
  ? Context
  : unknown;

/** For a library that has no context of its own. It is required exactly when a tool needs one. */
export type ContextArgument<Options, Source, Context> = undefined extends Context
  ? [options?: Options & { context?: (source: Source) => Context }]
  : [options: Options & { context: (source: Source) => Context }];

export function isBelayTool(tool: unknown): tool is AnyTool {
  return isRecord(tool) && RETRY in tool;
}

/** Providers take only an object as a tool's input. */
export function inputSchemaOf({ name, parameters }: AnyTool): JsonSchema & { type: "object" } {
  if (parameters?.type !== undefined && parameters.type !== "object") {
    throw new TypeError(`Tool "${name}": a model can call it only if its input is an object.`);
  }
  return { ...(parameters ?? { properties: {} }), type: "object" };
}

/** For arguments that the library has parsed. Unlike `call`, it reports unknown keys. */
export function callParsed(tool: AnyTool, input: unknown, options: CallOptions) {
  return tool.callJson(typeof input === "string" ? input : JSON.stringify(input ?? {}), options);
}

/** What each tool that `adaptList` has returned was made from. */
const sources = new WeakMap<object, object>();

/** `read_more`, if a Belay tool's result may point the model to it and it is not on offer. */
export function pagingFor(tools: readonly object[]): AnyTool[] {
  const isOnOffer = tools.some((tool) => (sources.get(tool) ?? tool) === readMore);
  return tools.some(isBelayTool) && !isOnOffer ? [readMore] : [];
}

/**
 * Converts a mixed list: `offer` takes each Belay tool, and `wrap` each of the library's. One that
 * has been converted before stays as it is, or its calls would count twice.
 */
export function adaptList<Own extends object, Declared, Result extends object>(
  tools: readonly (Own | BelayTool)[],
  declared: Record<string, Declared> | undefined,
  library: {
    offer(tool: AnyTool): Result;
    /** Undefined for a tool that does not run here. */
    nameOf(tool: Own): string | undefined;
    wrap(tool: Own, declaration: Declared | undefined): Result;
  },
): Result[] {
  const isAdapted = (tool: object): tool is Result => sources.has(tool);
  const isOwn = (tool: Own | BelayTool): tool is Own => !isBelayTool(tool) && !isAdapted(tool);
  checkDeclared(
    declared,
    tools.filter(isOwn).flatMap((tool) => library.nameOf(tool) ?? []),
  );
  const declarations = new Map<string | undefined, Declared>(Object.entries(declared ?? {}));
  const made = (result: Result, source: object) => {
    sources.set(result, source);
    return [result];
  };
  return [...tools, ...pagingFor(tools)].flatMap((tool) => {
    if (isBelayTool(tool)) return made(library.offer(tool), tool);
    if (isOwn(tool)) return made(library.wrap(tool, declarations.get(library.nameOf(tool))), tool);
    return isAdapted(tool) ? [tool] : [];
  });
}

/** The library's span and Belay's are one call only if they name one tool. */
export function checkKey(key: string, { name }: AnyTool): void {
  if (key !== name) throw new TypeError(`Tool "${name}" must be listed as ${name}, not as ${key}.`);
}
