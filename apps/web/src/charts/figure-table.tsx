import type { ReactNode } from "react";
import { Card, CardHeader } from "../ui/card.tsx";
import { HeaderCell, Table } from "../ui/table.tsx";

interface FigureTableProps {
  title: string;
  note?: string;
  /** The first names the rows, and the rest are figures. */
  columns: readonly string[];
  children: ReactNode;
}

export function FigureTable({ title, note, columns, children }: FigureTableProps) {
  return (
    <Card>
      <CardHeader title={title}>{note && <p className="text-xs text-muted">{note}</p>}</CardHeader>
      <Table aria-label={title}>
        <thead className="border-t">
          <tr>
            {columns.map((label, index) => (
              <HeaderCell key={label} numeric={index > 0}>
                {label}
              </HeaderCell>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </Table>
    </Card>
  );
}
