/** The packed formats, journal entries, reviews and backups have such tests beside their own code. */
import { expect, test } from "vitest";
import { documentOf } from "../policies/policies.ts";
import { unpackPlace } from "../rebuild/place.ts";
import { journalOf, unknown } from "../test-support/journal.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();
const refusal = (format) => new RegExp(`${format} has format 9, .*Upgrade Belay`);

test("a policy, or a rebuild's place, from a newer Belay is refused", () => {
  expect(() => documentOf('{"formatVersion":9}')).toThrow(refusal("policy"));
  expect(() => unpackPlace('{"format":9}')).toThrow(refusal("rebuild"));
});

test("a handoff or a message from a newer Belay is refused", async () => {
  const { prisma } = t.database;
  const [journal, entry] = [journalOf(t), unknown()];
  await t.store.addDestination(t.project, {
    ...{ kind: "webhook", name: "desk", url: "http://localhost/desk" },
    ...{ alerts: false, review: false, handoffs: { queues: [] }, overdue: null },
  });
  await journal.put(entry);
  await prisma.handoff.updateMany({ data: { format: 9 } });
  await prisma.delivery.updateMany({ data: { format: 9 } });

  await expect(journal.handoff(entry)).rejects.toThrow(refusal("handoff"));
  const lease = { nowMs: Date.now(), untilMs: Date.now() };
  await expect(t.store.claimDeliveries(lease)).rejects.toThrow(refusal("message"));
});
