/** Many rows in one statement, with one parameter for each column. */
import { Prisma } from "../generated/client.ts";
import { type ColumnType, encodeArray } from "./column-types.ts";

export type Columns<Row> = { [Name in keyof Row]-?: ColumnType<Exclude<Row[Name], undefined>> };

const quoted = (name: string) => `"${name}"`;
const namesOf = (columns: object) => Prisma.raw(Object.keys(columns).map(quoted).join(", "));

/** A query that yields `rows`, in their order. */
export function selectRows<Row>(columns: Columns<Row>, rows: readonly NoInfer<Row>[]): Prisma.Sql {
  const arrays: Prisma.Sql[] = [];
  const outputs: string[] = [];
  for (const name in columns) {
    const type: ColumnType<Row[typeof name]> = columns[name];
    const values = rows.map((row) => row[name]);
    arrays.push(Prisma.sql`${encodeArray(type, values)}::${Prisma.raw(type.name)}[]`);
    outputs.push(quoted(name) + (type.cast ?? ""));
  }
  return Prisma.sql`
    SELECT ${Prisma.raw(outputs.join(", "))}
    FROM unnest(${Prisma.join(arrays)}) AS given(${namesOf(columns)})`;
}

export function insertRows<Row>(
  table: Prisma.ModelName,
  columns: Columns<Row>,
  rows: readonly NoInfer<Row>[],
): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO ${Prisma.raw(quoted(table))} (${namesOf(columns)}) ${selectRows(columns, rows)}`;
}

/** Inserts `rows`, replacing any that have the same primary key. */
export function upsertRows<Row>(
  table: Prisma.ModelName,
  columns: Columns<Row>,
  key: readonly (keyof Row & string)[],
  rows: readonly NoInfer<Row>[],
): Prisma.Sql {
  const keyNames = key.map(quoted);
  const assignments = Object.keys(columns)
    .map(quoted)
    .filter((name) => !keyNames.includes(name))
    .map((name) => `${name} = EXCLUDED.${name}`);
  return Prisma.sql`
    ${insertRows(table, columns, rows)}
    ON CONFLICT (${Prisma.raw(keyNames.join(", "))})
    DO UPDATE SET ${Prisma.raw(assignments.join(", "))}`;
}
