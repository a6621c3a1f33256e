/** Messages are queued in the transaction of the change that they tell of. */
import { randomUUID } from "node:crypto";
import { DEMO_PROJECT } from "@belay/sdk/conventions";
import type { Destination, Prisma } from "../generated/client.ts";
import type { Message } from "./views.ts";

export const MESSAGE_FORMAT = 1;

export interface WatchedProject {
  id: number;
  name: string;
  timeZone: string;
}

/** The demo's history is made up, so nobody is told of it. */
export const NOT_DEMO = { name: { not: DEMO_PROJECT } };

export async function enqueue(
  tx: Prisma.TransactionClient,
  destinations: readonly Pick<Destination, "projectId" | "id">[],
  messages: readonly Message[],
  nowMs: number,
): Promise<void> {
  const data = destinations.flatMap(({ projectId, id: destinationId }) =>
    messages.map((message) => ({
      projectId,
      destinationId,
      id: randomUUID(),
      createdAt: new Date(nowMs),
      format: MESSAGE_FORMAT,
      message: JSON.stringify(message),
    })),
  );
  if (data.length > 0) await tx.delivery.createMany({ data });
}
