/** Many rows in one statement, with one parameter for each column. */
import { lendBytes } from "../database/lent-bytes.ts";
import { Prisma } from "../generated/client.ts";
import { type ColumnType, encodeArray } from "./column-types.ts";

export type Columns<Row> = { [Name in keyof Row]-?: ColumnType<Exclude<Row[Name], undefined>> };

const quoted = (name: string) => `"${name}"`;
const namesOf = (columns: object) => Prisma.raw(Object.keys(columns).map(quoted).join(", "));

/** A query that yields `rows`, in their order. In a FROM clause, `unnest` would copy them first. */
export function selectRows<Row>(columns: Columns<Row>, rows: readonly NoInfer<Row>[]): Prisma.Sql {
  const [strings, arrays]: [string[], Uint8Array[]] = [[], []];
  let before = "SELECT ";
  for (const name in columns) {
    const type: ColumnType<Row[typeof name]> = columns[name];
    arrays.push(
      encodeArray(
        type,
        rows.map((row) => row[name]),
      ),
    );
    strings.push(`${before}${strings.length > 0 ? ", " : ""}unnest(`);
    before = `::${type.name}[])${type.cast} AS ${quoted(name)}`;
  }
  return new Prisma.Sql([...strings, before], arrays);
}

export function arrayOf<Value>(
  type: ColumnType<Value>,
  values: readonly (Value | undefined)[],
): Prisma.Sql {
  return Prisma.sql`${encodeArray(type, values)}::${Prisma.raw(type.name)}[]`;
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

/** Runs inserts and upserts in one round trip. None of them sees what the others write. */
export async function writeTogether(
  tx: Prisma.TransactionClient,
  statements: Prisma.Sql[],
): Promise<void> {
  if (statements.length === 0) return;
  const parts = statements.map((sql, index) => Prisma.sql`${Prisma.raw(`w${index}`)} AS (${sql})`);
  await lendBytes(Prisma.sql`WITH ${Prisma.join(parts)} SELECT`, (sql) => tx.$executeRaw(sql));
}
