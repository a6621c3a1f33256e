import type { PrismaClient } from "../generated/client.ts";

export type Asks<Ask> = [Ask, ...Ask[]];

/**
 * Makes one read of those that are asked for under one key before the event loop moves on, as the
 * parts of a page or a review are. It begins after all were asked for, so none gets a stale answer.
 */
export function together<Ask, Found>(
  read: (prisma: PrismaClient, asks: Asks<Ask>) => Promise<Found>,
): (prisma: PrismaClient, key: string, ask: Ask) => Promise<Found> {
  type Batches = Map<string, { asks: Asks<Ask>; found: Promise<Found> }>;
  const waiting = new WeakMap<PrismaClient, Batches>();
  return (prisma, key, ask) => {
    const batches: Batches = waiting.get(prisma) ?? new Map();
    waiting.set(prisma, batches);
    const batch = batches.get(key);
    if (batch) {
      batch.asks.push(ask);
      return batch.found;
    }
    const asks: Asks<Ask> = [ask];
    const found = afterPromises().then(() => {
      batches.delete(key);
      return read(prisma, asks);
    });
    batches.set(key, { asks, found });
    return found;
  };
}

/** A tick that is asked for by a promise's callback comes after all the others that are due. */
const afterPromises = () =>
  new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));
