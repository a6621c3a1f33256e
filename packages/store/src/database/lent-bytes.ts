/**
 * Prisma hands a raw query's bytes to its adapter as base64 inside JSON, which costs as much as
 * compressing them, and does much work for each parameter. So a bulk write passes one ticket
 * instead, and the adapter fetches the statement that it stands for.
 */
import { randomUUID } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import { Prisma } from "../generated/client.ts";

type Adapter = Awaited<ReturnType<PrismaPg["connect"]>>;
type Queryable = Pick<Adapter, "queryRaw" | "executeRaw">;
type Query = Parameters<Queryable["queryRaw"]>[0];

/** By ticket. Tickets are random, so that no user's text can pass for one. */
const lent = new Map<unknown, Query>();

const AS_IT_IS = { scalarType: "unknown", arity: "scalar" } as const;

/** Gives `run` a stand-in for the statement. It must run in a transaction. */
export async function lendBytes<Result>(
  statement: Prisma.Sql,
  run: (statement: Prisma.Sql) => Promise<Result>,
): Promise<Result> {
  const ticket = randomUUID();
  const args = statement.values;
  lent.set(ticket, { sql: statement.text, args, argTypes: args.map(() => AS_IT_IS) });
  try {
    return await run(Prisma.sql`LENT ${ticket}`);
  } finally {
    lent.delete(ticket);
  }
}

export const hasLentBytes = ({ args }: Query) => args.some((arg) => arg instanceof Uint8Array);

export class BorrowingAdapter extends PrismaPg {
  override async connect(): Promise<Adapter> {
    const adapter = await super.connect();
    const start = adapter.startTransaction.bind(adapter);
    adapter.startTransaction = async (level) => borrowing(await start(level));
    return adapter;
  }
}

function borrowing<Transaction extends Queryable>(tx: Transaction): Transaction {
  const redeem = (query: Query) => lent.get(query.args[0]) ?? query;
  const [queryRaw, executeRaw] = [tx.queryRaw.bind(tx), tx.executeRaw.bind(tx)];
  tx.queryRaw = (query) => queryRaw(redeem(query));
  tx.executeRaw = (query) => executeRaw(redeem(query));
  return tx;
}
