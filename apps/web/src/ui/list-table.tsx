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
  return (
    <Row className="relative flex-wrap items-center gap-x-3 gap-y-1.5 max-md:flex max-md:px-4 max-md:py-2.5 max-md:*:p-0! max-md:*:last:ml-auto max-md:first:border-0">
      {children}
    </Row>
  );
}

/** Takes the width that the other cells leave, and cuts its one child to fit. */
export function TitleCell({ children }: { children: ReactNode }) {
  return (
    <Cell className="w-full text-muted max-md:whitespace-normal max-md:wrap-anywhere max-md:*:line-clamp-2 md:max-w-0 md:min-w-56 md:*:block md:*:truncate">
      {children}
    </Cell>
  );
}

/** Makes all of a `ListRow` one link, and a stop for `j` and `k`. */
export function RowLink({ className, ...props }: LinkProps) {
  const cover = "scroll-my-16 outline-hidden after:absolute after:inset-0";
  return <Link data-step className={clsx(cover, className)} {...props} />;
}
