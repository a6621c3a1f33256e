/** Every release's journal holds writes of these, so keep their names, versions and arguments. */
import { defineAgent, defineTool } from "@belay/sdk";
import { scriptedModel } from "@belay/sdk/testing";

export const EMAIL = {
  to: "ada@example.com",
  text: "Your refund is on its way ✓",
  token: "made-up",
};

/** `send` stands in for the other system, and `reply` for the model. */
export function defineShopWrites(send, reply, onQueuedAnswer) {
  const write = { effect: "write", handoffQueue: "billing", budgetMs: 600_000, run: send };
  return {
    refund: defineTool({ ...write, name: "refund", identity: ({ order }) => order }),
    email: defineTool({
      ...write,
      name: "send_email",
      idempotent: true,
      onFailure: { error: "queue_retry", unknown: "queue_retry" },
    }),
    clerk: defineAgent({
      name: "clerk",
      models: [{ model: scriptedModel(reply), retry: { attempts: 1 } }],
      onFailure: { failed: "queue_retry" },
      onQueuedAnswer,
    }),
  };
}
