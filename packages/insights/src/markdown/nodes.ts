/** Markdown is built as a tree, so that users' text is escaped wherever it stands. */
import type { BlockContent, Heading, ListItem, Nodes, PhrasingContent, TableRow } from "mdast";

export type Inline = string | PhrasingContent | (string | PhrasingContent)[];

/** Line breaks would end a row or an item, and other controls would reach a terminal. */
const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu;

function phrasing(content: Inline): PhrasingContent[] {
  return [content]
    .flat()
    .map((part) =>
      typeof part === "string" ? { type: "text", value: part.replace(CONTROLS, " ") } : part,
    );
}

export const strong = (content: Inline): PhrasingContent => ({
  type: "strong",
  children: phrasing(content),
});

export const link = (text: string, url: string): PhrasingContent => ({
  type: "link",
  url,
  children: phrasing(text),
});

export const heading = (depth: Heading["depth"], text: string): BlockContent => ({
  type: "heading",
  depth,
  children: phrasing(text),
});

export const paragraph = (content: Inline): BlockContent => ({
  type: "paragraph",
  children: phrasing(content),
});

export function list(items: Inline[], { ordered = false } = {}): BlockContent[] {
  const children = items.map(
    (item): ListItem => ({ type: "listItem", children: [paragraph(item)] }),
  );
  return items.length > 0 ? [{ type: "list", ordered, spread: ordered, children }] : [];
}

/** Nothing if there are no rows. */
export function table(titles: string[], rows: Inline[][]): BlockContent[] {
  const children = [titles, ...rows].map(
    (cells): TableRow => ({
      type: "tableRow",
      children: cells.map((cell) => ({ type: "tableCell", children: phrasing(cell) })),
    }),
  );
  return rows.length > 0 ? [{ type: "table", children }] : [];
}

const NOTHING = "None.";

export function section(title: string, ...parts: BlockContent[][]): BlockContent[] {
  const body = parts.flat();
  return [heading(2, title), ...(body.length > 0 ? body : [paragraph(NOTHING)])];
}

export function isEmptySection([, first]: BlockContent[]): boolean {
  return first !== undefined && textOf(first) === NOTHING;
}

export function textOf(node: Nodes): string {
  if ("children" in node) return node.children.map(textOf).join("");
  return "value" in node ? node.value : "";
}
