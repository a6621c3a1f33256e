import { isResponse } from "../classify/returned.ts";
import { isRecord, type JsonValue, toJsonText } from "../json.ts";
import type { DataResult, ToolResult } from "../tool/result.ts";
import { instructionsFor, word } from "./instructions.ts";
import { keepPages, type Paged } from "./pages.ts";
import { getPresentation } from "./presentation.ts";
import { cutWording, MAX_PROBLEMS } from "./wording.ts";

export const READ_MORE = "read_more";

/** What the model reads. It never holds raw error text. */
export type ModelOutput = {
  status: ToolResult["status"];
  /** Absent when the data is whole, current and well grounded. */
  instructions?: string;
  problems?: { field: string; message: string }[];
  cut?: { handle: string; page: number; pages: number };
  data?: JsonValue;
};

/** So that the span and the model are given the same handle. */
const pagedResults = new WeakMap<object, Paged>();

export function toModelOutput(result: ToolResult): ModelOutput {
  return JSON.parse(toModelText(result));
}

/** `toModelOutput` as JSON text, for APIs that take a tool's result as a string. */
export function toModelText(result: ToolResult): string {
  return renderForModel(result, "data" in result ? toJsonText(result.data) : undefined);
}

export function renderForModel(result: ToolResult, dataJson: string | undefined): string {
  const sentences = instructionsFor(result);
  if (!("data" in result) || dataJson === undefined) {
    const problems =
      result.status === "invalid" ? result.problems.slice(0, MAX_PROBLEMS) : undefined;
    return JSON.stringify({ status: result.status, instructions: sentences.join(" "), problems });
  }
  refuseUnread(result.tool, result.data, dataJson);

  const paged = pagesOf(result, dataJson, sentences);
  if (!paged)
    return withData(
      { status: result.status, instructions: sentences.join(" ") || undefined },
      dataJson,
    );
  const { handle, pages } = paged;
  const instructions = [
    ...sentences,
    word(result, "cut", cutWording(handle, pages.length, READ_MORE)),
  ].join(" ");
  const cut = { handle, page: 1, pages: pages.length };
  return withData({ status: result.status, instructions, cut }, pages[0] ?? "null");
}

/** Each of these would be written as `{}`, which the model would take for the answer. */
function refuseUnread(tool: string, data: unknown, json: string): void {
  if (!isRecord(data)) return;
  if (isResponse(data)) {
    throw new TypeError(
      `Tool "${tool}" returned a Response. Return its body, which the model can read.`,
    );
  }
  const yields = Symbol.asyncIterator in data || typeof data.next === "function";
  if (yields && json === "{}") {
    throw new TypeError(`Tool "${tool}" returned a stream or an iterator. Return what it yields.`);
  }
}

function pagesOf(
  result: DataResult<unknown, "ok"> | DataResult<unknown, "partial">,
  dataJson: string,
  warnings: string[],
): Paged | undefined {
  const { maxOutputChars } = getPresentation(result);
  const size = typeof result.data === "string" ? result.data.length : dataJson.length;
  if (size <= maxOutputChars) return undefined;
  const paged =
    pagedResults.get(result) ?? keepPages(result.data, dataJson, maxOutputChars, warnings);
  pagedResults.set(result, paged);
  return paged;
}

/** The data is already JSON, and comes last so that the instructions are read first. */
function withData(output: ModelOutput, dataJson: string): string {
  return `${JSON.stringify(output).slice(0, -1)},"data":${dataJson}}`;
}
