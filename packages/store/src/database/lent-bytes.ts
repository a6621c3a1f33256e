/**
 * Prisma hands a raw query's bytes to its adapter as base64 inside JSON, which costs as much as
 * compressing them. So a bulk write passes a ticket instead, and the adapter fetches the bytes.
 */
import { randomUUID } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import { Prisma } from "../generated/client.ts";

type Adapter = Awaited<ReturnType<PrismaPg["connect"]>>;
type Queryable = Pick<Adapter, "queryRaw" | "executeRaw">;
type Query = Parameters<Queryable["queryRaw"]>[0];

/** By ticket. Tickets are random, so that no user's text can pass for one. */
const lent = new Map<unknown, Uint8Array>();

/** Gives `run` the statement with tickets in place of its bytes. It must run in a transaction. */
export async function lendBytes<Result>(
  statement: Prisma.Sql,
  run: (statement: Prisma.Sql) => Promise<Result>,
): Promise<Result> {
  const values = statement.values.map((value) => {
    if (!(value instanceof Uint8Array)) return value;
    const ticket = randomUUID();
    lent.set(ticket, value);
    return ticket;
  });
  try {
    return await run(new Prisma.Sql(statement.strings, values));
  } finally {
    for (const value of values) lent.delete(value);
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
  const redeem = (query: Query) => ({
    ...query,
    args: query.args.map((arg) => lent.get(arg) ?? arg),
  });
  const [queryRaw, executeRaw] = [tx.queryRaw.bind(tx), tx.executeRaw.bind(tx)];
  tx.queryRaw = (query) => queryRaw(redeem(query));
  tx.executeRaw = (query) => executeRaw(redeem(query));
  return tx;
}
