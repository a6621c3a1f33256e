/** Draws a section from the tree that the Markdown is written from, so that both say the same. */
import { type Block, isEmptySection, type Phrase, textOf } from "@belay/insights/markdown";
import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { Children, type ReactNode } from "react";
import { Card } from "../ui/card.tsx";
import { Cell, HeaderCell, Row, Table } from "../ui/table.tsx";
import { Cite, Section } from "./section.tsx";

const FIGURE = /^(?:[\d\s.,%<>→–]|ms|s|min)+$/;
const LONG_CHARS = 32;

interface WrittenSectionProps {
  id: string;
  /** A heading, then its content. */
  blocks: Block[];
  folded?: boolean;
}

export function WrittenSection({ id, blocks, folded }: WrittenSectionProps) {
  const [heading, ...body] = blocks;
  if (!heading) return null;
  const title = textOf(heading);
  if (isEmptySection(blocks)) return <Section id={id} title={title} aside="None" />;
  if (!folded) {
    return (
      <Section id={id} title={title}>
        {each(body, block)}
      </Section>
    );
  }
  return (
    <Card id={id} aria-label={title}>
      <details className="group">
        <summary className="flex h-11 cursor-pointer items-center justify-between rounded-lg px-4">
          <h2 className="font-medium">{title}</h2>
          <ChevronRight className="text-muted group-open:rotate-90 print:hidden" />
        </summary>
        {each(body, block)}
      </details>
    </Card>
  );
}

/** The nodes have no identity and never move, so their positions are their keys. */
function each<Node>(nodes: Node[], draw: (node: Node, index: number) => ReactNode) {
  return nodes.map((node, index) => Children.toArray(draw(node, index)));
}

function phrase(node: Phrase): ReactNode {
  if (node.type === "link") return <Cite href={node.url}>{each(node.children, phrase)}</Cite>;
  if (node.type === "strong") return <b className="font-medium">{each(node.children, phrase)}</b>;
  return textOf(node);
}

function block(node: Block): ReactNode {
  if (node.type === "table") return <WrittenTable table={node} />;
  if (node.type === "list") {
    return each(node.children, (item) =>
      each(item.children, (child) => child.type === "paragraph" && block(child)),
    );
  }
  if (node.type !== "paragraph") return null;
  return <p className="border-t px-4 py-2 wrap-anywhere">{each(node.children, phrase)}</p>;
}

function WrittenTable({ table }: { table: Extract<Block, { type: "table" }> }) {
  const [titles = [], ...rows] = table.children.map((row) => row.children);
  const columns = titles.map((_, column) => {
    const texts = rows.flatMap((cells) => cells.slice(column, column + 1).map(textOf));
    return {
      numeric: texts.every((text) => FIGURE.test(text)),
      long: texts.some((text) => text.length > LONG_CHARS),
    };
  });
  return (
    <Table tabIndex={0} className="border-t -outline-offset-2">
      <thead>
        <tr>
          {each(titles, (title, column) => (
            <HeaderCell numeric={columns[column]?.numeric}>{textOf(title)}</HeaderCell>
          ))}
        </tr>
      </thead>
      <tbody>
        {each(rows, (cells) => (
          <Row>
            {each(cells, (cell, column) => (
              <Cell
                numeric={columns[column]?.numeric}
                className={clsx(
                  "align-top",
                  columns[column]?.long && "min-w-56 whitespace-normal! wrap-anywhere",
                )}
              >
                {each(cell.children, phrase)}
              </Cell>
            ))}
          </Row>
        ))}
      </tbody>
    </Table>
  );
}
