import { compare, introduce, LEGEND, lead, mapRow, type Row } from "./compare.ts";
import { belay } from "./contenders/belay.ts";
import type { Contender } from "./contenders/contender.ts";
import { jaeger } from "./contenders/jaeger.ts";
import { mlflow } from "./contenders/mlflow.ts";
import { belayOnPostgres } from "./contenders/postgres.ts";
import { rounded } from "./figures.ts";
import { LOADS, type Scenario } from "./loads/catalogue.ts";
import { options } from "./options.ts";

export async function benchmarkPeers(): Promise<void> {
  const jaegers = await jaeger();
  await besideBelay([jaegers?.zipkin, jaegers?.grpc, await mlflow()]);
}

export async function benchmarkPostgres(): Promise<void> {
  await besideBelay([await belayOnPostgres()]);
}

async function besideBelay(others: (Contender | undefined)[]): Promise<void> {
  const contenders = [await belay(), ...others.filter((other) => other !== undefined)];
  introduce(contenders);
  const rows = await compare(contenders, LOADS.ingest, options.runs ?? 3);
  const named = rows.map((row, at) => [contenders[at]?.name, row] as const);
  console.table(Object.fromEntries(named.map(([name, row]) => [name, mapRow(row, rounded)])));
  console.log(LEGEND);
  if (rows.length === 1) return;
  console.log("How many times better Belay is, on the embedded database, than");
  const leads = named.slice(1).map(([name, row]) => [name, lead(rows[0] ?? {}, row)]);
  console.table(Object.fromEntries(leads));
}

/** One row for each load: Belay's figures, each with its lead over Jaeger. */
export async function benchmarkLoads(loads: Record<string, Scenario>): Promise<void> {
  const [own, jaegers] = [await belay(), await jaeger()];
  introduce([own, ...Object.values(jaegers ?? {})]);
  const table: Record<string, object> = {};
  for (const [name, scenario] of Object.entries(loads)) {
    console.log(name);
    const peer = scenario === LOADS.json ? jaegers?.zipkin : jaegers?.grpc;
    // Jaeger has no login.
    const contenders = peer && !scenario.login ? [own, peer] : [own];
    const [figures = {}, peerFigures] = await compare(contenders, scenario, options.runs ?? 1);
    table[name] = withLeads(figures, peerFigures);
  }
  console.table(table);
  console.log(LEGEND);
  if (jaegers)
    console.log(
      "In brackets: how many times better than Jaeger, by gRPC or, for json, by Zipkin JSON.",
    );
}

function withLeads(figures: Row, peer: Row = {}) {
  const leads = lead(figures, peer);
  const cells = Object.entries(mapRow(figures, rounded)).map(([column, figure]) => [
    column,
    column in leads ? `${figure} (${leads[column]})` : figure,
  ]);
  return Object.fromEntries(cells);
}
