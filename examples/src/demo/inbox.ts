import type { Resolution } from "@belay/sdk/protocol";
import { type DemoServer, postToDemo } from "./post.ts";

export interface InboxStep {
  action: "claim" | "notes" | "resolve";
  actor: string;
  resolution?: Resolution;
  note?: string;
}

const CONFLICT = 409;

/** Does through the API what a person does on a handoff's page. */
export async function workInbox(
  server: DemoServer,
  handoffId: string,
  steps: InboxStep[],
): Promise<void> {
  for (const { action, ...body } of steps) {
    const response = await postToDemo(server, `handoffs/${handoffId}/${action}`, body);
    const text = await response.text();
    // Someone who is watching the demo fill has got there first.
    if (response.status === CONFLICT) return;
    if (!response.ok)
      throw new Error(`The demo's handoff was not updated: ${response.status} ${text}`);
  }
}
