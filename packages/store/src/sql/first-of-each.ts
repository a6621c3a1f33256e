import { Prisma } from "../generated/client.ts";
import { type Columns, selectRows } from "./bulk.ts";
import { int4 } from "./column-types.ts";

export interface LookUp<Probe> {
  columns: Columns<Probe>;
  probes: readonly NoInfer<Probe>[];
  /** A query that names its probe `p`, and ends in ORDER BY and LIMIT. */
  rows: Prisma.Sql;
  /** The same order, by the columns that `rows` selects. */
  order: Prisma.Sql;
}

/**
 * A query for the first rows of each probe, beside its columns and its index, `probe`. Each is a
 * look-up by index, whose cost does not grow with the table.
 *
 * On Citus every shard answers with its own first rows, so they are ranked again. Citus refuses a
 * lateral subquery that itself ends in LIMIT; ORDER BY keeps a harmless one around it.
 */
export function firstOfEach<Probe extends { quota: number }>(lookUp: LookUp<Probe>): Prisma.Sql {
  const probes = lookUp.probes.map((probe, index) => ({ ...probe, probe: index }));
  const columns: Columns<Probe> & Columns<{ probe: number }> = { ...lookUp.columns, probe: int4 };
  return Prisma.sql`
    SELECT * FROM (
      SELECT p.*, found.*, row_number() OVER (PARTITION BY p.probe ORDER BY ${lookUp.order}) AS rank
      FROM (${selectRows<Probe>(columns, probes)}) AS p
      CROSS JOIN LATERAL (SELECT * FROM (${lookUp.rows}) AS first ORDER BY p.probe) AS found
    ) AS ranked WHERE rank <= quota`;
}
