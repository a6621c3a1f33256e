import { Prisma } from "../generated/client.ts";
import { type Columns, selectRows } from "./bulk.ts";
import { int4 } from "./column-types.ts";

interface LookUp<Probe> {
  columns: Columns<Probe>;
  probes: readonly NoInfer<Probe>[];
  /** A query that names its probe `p`, and ends in ORDER BY and LIMIT. */
  rows: Prisma.Sql;
}

/**
 * A query for the rows of each probe, beside its columns and its index, `probe`. Each is a look-up
 * by index, whose cost does not grow with the table.
 *
 * On Citus every shard answers with its own first rows, so the caller must choose among them. Citus
 * refuses a lateral subquery that itself ends in LIMIT; ORDER BY keeps a harmless one around it.
 */
export function candidatesOfEach<Probe>(lookUp: LookUp<Probe>): Prisma.Sql {
  const probes = lookUp.probes.map((probe, index) => ({ ...probe, probe: index }));
  const columns: Columns<Probe> & Columns<{ probe: number }> = { ...lookUp.columns, probe: int4 };
  return Prisma.sql`
    SELECT p.*, found.* FROM (${selectRows<Probe>(columns, probes)}) AS p
    CROSS JOIN LATERAL (SELECT * FROM (${lookUp.rows}) AS first ORDER BY p.probe) AS found`;
}

/** The first `quota` rows of each probe. `order` is that of `rows`, by the columns that it selects. */
export function firstOfEach<Probe extends { quota: number }>(
  lookUp: LookUp<Probe> & { order: Prisma.Sql },
): Prisma.Sql {
  return Prisma.sql`
    SELECT * FROM (
      SELECT *, row_number() OVER (PARTITION BY probe ORDER BY ${lookUp.order}) AS rank
      FROM (${candidatesOfEach<Probe>(lookUp)}) AS candidates) AS ranked
    WHERE rank <= quota`;
}
