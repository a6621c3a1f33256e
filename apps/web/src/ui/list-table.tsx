import clsx from "clsx";
import type { ReactNode } from "react";
import { Link, type LinkProps } from "./link.tsx";
import { Cell, Row, Table } from "./table.tsx";

interface ListTableProps {
  label: string;
  head: ReactNode;
  children: ReactNode;
}

/** A table of things to open. On a phone each row folds: its title above its other cells. */
export function ListTable({ label, head, children }: ListTableProps) {
  return (
    <Table aria-label={label} className="max-md:block">
      <thead className="max-md:hidden">
        <tr>{head}</tr>
      </thead>
      <tbody className="max-md:block">{children}</tbody>
    </Table>
  );
}

export function ListRow({ children }: { children: ReactNode }) {
  return <Row className="list-row">{children}</Row>;
}

/** Takes the width that the other cells leave, and cuts its one child to fit. */
export function TitleCell({ children }: { children: ReactNode }) {
  return <Cell className="title-cell">{children}</Cell>;
}

/** Makes all of a `ListRow` one link, and a stop for `j` and `k`. */
export function RowLink({ className, ...props }: LinkProps) {
  return <Link data-step className={clsx("row-link", className)} {...props} />;
}
