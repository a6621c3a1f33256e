import { guarded } from "../database/unavailable.ts";
import { checkVersion } from "../formats/version.ts";
import { oneOf } from "../formats/words.ts";
import { type Destination, Prisma, type PrismaClient } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { MESSAGE_FORMAT } from "./outbox.ts";
import { DESTINATION_KINDS, type Delivery, type Message } from "./views.ts";

const CLAIMS_AT_ONCE = 20;

interface Lease {
  nowMs: number;
  untilMs: number;
}

export async function claimDeliveries({ prisma }: QueryContext, lease: Lease): Promise<Delivery[]> {
  const now = new Date(lease.nowMs);
  const ready = await prisma.$queryRaw<{ projectId: number; id: string }[]>`
    SELECT "projectId", id::text FROM "Destination" AS d
    WHERE ${isFree(now)} AND EXISTS (
      SELECT FROM "Delivery" WHERE "projectId" = d."projectId" AND "destinationId" = d.id)
    ORDER BY "lastAt" NULLS FIRST LIMIT ${CLAIMS_AT_ONCE}`;
  const claimed = await Promise.all(ready.map((key) => claim(prisma, key, lease)));
  return claimed.filter((delivery) => delivery !== undefined);
}

const isFree = (now: Date) =>
  Prisma.sql`"leasedUntil" <= ${now} AND ("retryAt" IS NULL OR "retryAt" <= ${now})`;

/**
 * The lease is on the destination, so that its messages leave one at a time and in order. Here and
 * wherever processes race for a row the update is raw, since Prisma's tests its condition in an
 * earlier statement, which both can pass.
 */
function claim(prisma: PrismaClient, key: { projectId: number; id: string }, lease: Lease) {
  const [now, leasedUntil] = [new Date(lease.nowMs), new Date(lease.untilMs)];
  const isIt = Prisma.sql`"projectId" = ${key.projectId} AND id = ${key.id}::uuid`;
  const line = { projectId: key.projectId, destinationId: key.id };
  return prisma.$transaction(async (tx): Promise<Delivery | undefined> => {
    const [destination] = await tx.$queryRaw<Destination[]>`
      UPDATE "Destination" SET "leasedUntil" = ${leasedUntil}
      WHERE ${isIt} AND ${isFree(now)} RETURNING *`;
    if (!destination) return undefined;
    const first = await tx.delivery.findFirst({ where: line, orderBy: { position: "asc" } });
    if (!first) {
      await tx.destination.updateMany({ where: key, data: { leasedUntil: now } });
      return undefined;
    }
    checkVersion("message", first.format, MESSAGE_FORMAT);
    const message: Message = JSON.parse(first.message);
    const { name } = await tx.project.findUniqueOrThrow({ where: { id: key.projectId } });
    const { kind, url, secret } = destination;

    const finish: Delivery["finish"] = ({ error, retryAt = null }) =>
      prisma.$transaction(async (tx) => {
        const count = await tx.$executeRaw`
          UPDATE "Destination" SET "leasedUntil" = ${now}, "retryAt" = ${retryAt},
            "lastAt" = ${now}, "lastType" = ${message.type}, "lastError" = ${error}
          WHERE ${isIt} AND "leasedUntil" = ${leasedUntil}`;
        // The lease ran out and another process has the message, or the destination is gone.
        if (count === 0) return;
        const where = { ...line, position: first.position };
        if (retryAt) await tx.delivery.updateMany({ where, data: { attempts: { increment: 1 } } });
        else await tx.delivery.deleteMany({ where });
      });
    return {
      id: first.id,
      project: name,
      message,
      createdAt: first.createdAt,
      attempts: first.attempts,
      destination: { kind: oneOf(DESTINATION_KINDS, kind), url, secret },
      finish: (result) => guarded(() => finish(result)),
    };
  });
}
