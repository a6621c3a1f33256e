import { plainSchema } from "../arguments/plain-schema.ts";
import { isRecord, type JsonValue } from "../json.ts";
import { defineTool } from "../tool/define-tool.ts";
import { findPages, type Paged } from "./pages.ts";
import { READ_MORE } from "./to-model-output.ts";

const input = plainSchema<{ handle: string; page: number }, { paged: Paged; page: number }>(
  (value) => {
    const { handle, page } = isRecord(value) ? value : {};
    const paged = typeof handle === "string" ? findPages(handle) : undefined;
    if (!paged) {
      const message = "Unknown or expired. Copy it exactly, or make the original call again.";
      return { issues: [{ path: ["handle"], message }] };
    }
    if (typeof page !== "number" || paged.pages[page - 1] === undefined) {
      const message = `Expected a whole number from 1 to ${paged.pages.length}.`;
      return { issues: [{ path: ["page"], message }] };
    }
    return { value: { paged, page } };
  },
);

/** The tool with which a model pages through a result that was cut. A registry includes it. */
export const readMore = defineTool({
  name: READ_MORE,
  description: "Reads another page of a tool result that was cut because it was too large.",
  effect: "read",
  input,
  parameters: {
    type: "object",
    properties: { handle: { type: "string" }, page: { type: "integer", minimum: 1 } },
    required: ["handle", "page"],
    additionalProperties: false,
  },
  // Each page was already cut to the size of the tool that made it.
  maxOutputChars: Number.MAX_SAFE_INTEGER,
  run({ paged: { pages, warnings }, page }) {
    const place =
      page < pages.length ? `More follows on page ${page + 1}.` : "This is the last page.";
    const content: JsonValue = JSON.parse(pages[page - 1] ?? "null");
    return { page, pages: pages.length, instructions: [...warnings, place].join(" "), content };
  },
});
